import { join } from 'node:path';
import type { Labelled } from '../../domain/labelled.ts';
import { foldOf, type Grouped } from '../../tools/judging/training/folds.ts';
import { createRandom, shuffled } from '../../tools/learning/random.ts';
import type { LabelledClaim } from '../../tools/learning/scorers/score-claims.ts';
import { ownData } from '../paths.ts';
import { loadChef } from '../sets/chef.ts';
import { loadClimateFever } from '../sets/climate-fever.ts';
import { amongLeads, type CorpusRecipe, LEADS } from '../sets/corpora.ts';
import { loadExamples } from '../sets/examples.ts';
import { loadFactcheckBench } from '../sets/factcheck-bench.ts';
import { loadFaithbench } from '../sets/faithbench.ts';
import { loadFever, loadFeverPages } from '../sets/fever.ts';
import { loadQags } from '../sets/qags.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';
import { loadDefacto, loadSummedits } from '../sets/summaries.ts';
import { loadVitaminc } from '../sets/vitaminc.ts';
import { loadWice } from '../sets/wice.ts';
import { loadFoolMeTwice, loadFoolMeTwicePages, loadOpenFoolMeTwice } from '../sets/wikipedia-claims.ts';
import { loadXnliRussian } from '../sets/xnli.ts';

export interface AnswerSet {
  load(data: string): Labelled[];
  /** The shipped heads are trained or tuned on it, so it is split. */
  tuned?: true;
  task?: 'repair';
}

export interface CaseSet {
  file(data: string): string;
  /** For cases with no sources. */
  corpus?: CorpusRecipe;
}

/** It is always split. */
export interface ClaimSet {
  claims(data: string): LabelledClaim[];
  /** For claims with no sources. */
  corpus?: CorpusRecipe;
}

export interface DraftSet {
  drafts: Record<Split, string>;
  corpus: CorpusRecipe;
}

export const SETS: Record<string, AnswerSet | CaseSet | ClaimSet | DraftSet> = {
  ragtruth: { load: loadRagtruth, tuned: true, task: 'repair' },
  vitaminc: { load: loadVitaminc, tuned: true },
  summedits: { load: loadSummedits, tuned: true, task: 'repair' },
  defacto: { load: loadDefacto, tuned: true, task: 'repair' },
  foolmetwice: { load: loadFoolMeTwice, tuned: true },
  examples: { load: loadExamples, tuned: true },
  faithbench: { load: loadFaithbench },
  wice: { load: loadWice },
  qags: { load: loadQags },
  chef: { load: loadChef },
  'xnli-ru': { load: loadXnliRussian, tuned: true },
  cases: { file: (data) => join(data, '..', 'cases', 'grounded.jsonl') },
  'open-world': { file: (data) => join(data, '..', 'cases', 'open-world.jsonl'), corpus: LEADS },
  'repair-cases': { file: () => ownData('repair-cases.jsonl') },
  'held-out-cases': { file: () => ownData('held-out-cases.jsonl') },
  'foolmetwice-open': { claims: loadOpenFoolMeTwice, corpus: amongLeads('foolmetwice', loadFoolMeTwicePages) },
  fever: { claims: loadFever, corpus: amongLeads('fever', loadFeverPages) },
  'climate-fever': { claims: loadClimateFever },
  'factcheck-bench': { claims: loadFactcheckBench },
  drafts: { drafts: { 'held-out': ownData('held-out-drafts.jsonl'), tuning: ownData('drafts.jsonl') }, corpus: LEADS },
};

export type Split = 'held-out' | 'tuning';

export function isIn(split: Split, answer: Grouped): boolean {
  return (foldOf(answer) === 0) === (split === 'held-out');
}

/** Seeded and in the items' own order; a larger sample holds every smaller one. */
export function sample<Item>(items: Item[], limit = items.length): Item[] {
  const chosen = new Set(shuffled([...items.keys()], createRandom(1)).slice(0, limit));
  return items.filter((_, at) => chosen.has(at));
}
