export type { Argumentation } from '../domain/argument.ts';
export type { GuardOptions, ReplyReport } from '../domain/chat.ts';
export type { Content } from '../domain/content.ts';
export type {
  AddOptions,
  AddProgress,
  AddResult,
  Collection,
  CorpusHit,
  CorpusQuery,
  Omission,
  Removal,
} from '../domain/corpus.ts';
export { type ErrorCode, FactmendError } from '../domain/errors.ts';
export type { CheckEvent, ModelProgress } from '../domain/events.ts';
export type { Extraction, ExtractRequest, Term, Triple } from '../domain/extraction.ts';
export type {
  FactCheck,
  FactCheckRemoval,
  FactCheckSource,
  FactChecksAdded,
  FactChecksProgress,
  Match,
} from '../domain/fact-check.ts';
export type { GraphFile, GraphOptions } from '../domain/graph.ts';
export { type LabelledLine, labelledLineSchema } from '../domain/labelled.ts';
export type { Manipulation } from '../domain/manipulation.ts';
export type { MarkedLine } from '../domain/marked.ts';
export { type Matches, type MatchPair, type MatchRequest, matchesSchema, matchRequestSchema } from '../domain/match.ts';
export type { Driver, NewsExample, Risk } from '../domain/news-risk.ts';
export type { OntologyForm } from '../domain/ontology.ts';
export type { Picture, PictureExample } from '../domain/pictures.ts';
export {
  type Claim,
  type Edit,
  type Evidence,
  type Repair,
  type RepairReport,
  type Report,
  reportSchema,
  type Span,
  type Verdict,
} from '../domain/report.ts';
export { type Request, requestSchema, type Source } from '../domain/request.ts';
export type { SavedRun } from '../domain/saved-run.ts';
export { type Screening, type ScreenRequest, screeningSchema, screenRequestSchema } from '../domain/screen.ts';
export { type Settings, settingsSchema } from '../domain/settings.ts';
export type { StreamEvent, StreamOptions, StreamRequest } from '../domain/stream.ts';
export { type Comparison, compareRuns } from './compare-runs.ts';
export { type CallOptions, createFactmend, type FactmendOptions } from './create-factmend.ts';
export { type ClassDiagnosis, type DiagnoseOptions, type Diagnosis, diagnose } from './diagnose.ts';
export { type EvaluateOptions, evaluate } from './evaluate.ts';
export type { Factmend, ScreenCallOptions } from './factmend.ts';
export type { Evaluation } from './measure-answers.ts';
export type { Corpus } from './open-corpus.ts';
export type { FactChecks } from './open-fact-checks.ts';
export type { Graph } from './open-graph.ts';
export type { SignalTraining, SignalTrainOptions } from './training/signal-training.ts';
export { type Training, type TrainOptions, train } from './training/train.ts';
export { type ManipulationTraining, trainManipulation } from './training/train-manipulation.ts';
export { type MatcherTraining, type TrainMatcherOptions, trainMatcher } from './training/train-matcher.ts';
export { trainPictures } from './training/train-pictures.ts';
export { trainRisk } from './training/train-risk.ts';
