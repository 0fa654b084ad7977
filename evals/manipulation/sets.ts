import { join } from 'node:path';
import type { MarkedText } from '../../domain/manipulation.ts';
import type { MarkedLine } from '../../domain/marked.ts';
import { parseMarkedLines } from '../../src/parse-marked.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { ownData } from '../paths.ts';
import { isIn, type Split, sample } from '../run/sets.ts';
import { loadExamples } from '../sets/examples.ts';
import { loadAssistantAnswers, loadPtc, loadZenPropaganda } from '../sets/propaganda.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';
import { readData, readRecords } from '../sets/read-records.ts';

export interface ManipulationSet {
  language: 'en' | 'ru';
  load(data: string, split: Split): MarkedText[];
  /** What a text's tags count for in training. Default 1. */
  weight?: number;
}

const byFold =
  (load: (data: string) => MarkedText[], limits: Partial<Record<Split, number>> = {}): ManipulationSet['load'] =>
  (data, split) =>
    sample(
      load(data).filter(({ group, text }) => isIn(split, { group, request: { text } })),
      limits[split],
    );

/** The sets that the shipped heads are trained on, each with a part that is held out. */
export const MANIPULATION_SETS: Record<string, ManipulationSet> = {
  ptc: { language: 'en', load: (data, split) => loadPtc(data, split === 'held-out' ? 'dev' : 'train') },
  'assistant-answers': { language: 'en', load: byFold(loadAssistantAnswers) },
  'ragtruth-answers': {
    language: 'en',
    load: byFold((data) => ragtruthOf(data, 'qa'), { tuning: 200, 'held-out': 120 }),
  },
  'ragtruth-summaries': {
    language: 'en',
    load: byFold((data) => ragtruthOf(data, 'summary', 'data2txt'), { tuning: 110, 'held-out': 60 }),
  },
  'rhetoric-en': { language: 'en', load: byFold(() => loadOwn('en')), weight: 3 },
  zenpropaganda: { language: 'ru', load: byFold(loadZenPropaganda) },
  'chatbot-ru': { language: 'ru', load: byFold(loadRussianReplies, { tuning: 120, 'held-out': 50 }), weight: 3 },
  'wikipedia-ru': { language: 'ru', load: byFold(loadRussianParagraphs, { tuning: 60, 'held-out': 40 }), weight: 3 },
  'rhetoric-ru': { language: 'ru', load: byFold(() => loadOwn('ru')), weight: 3 },
};

/** Our own model-labelled sentences: plain rhetoric, and neutral ones that resemble it. */
function loadOwn(language: string): MarkedText[] {
  const lines = readRecords<MarkedLine>(ownData('manipulation', `${language}.jsonl`));
  return parseMarkedLines(lines.map((line) => ({ ...line, language })));
}

// The texts below are presumed neutral: nobody labelled them for manipulation.

function ragtruthOf(data: string, ...classes: string[]): MarkedText[] {
  return loadRagtruth(data).flatMap(({ request: { text }, group = '', class: kind = '' }) =>
    classes.includes(kind) ? [{ text, language: 'en', spans: [], group }] : [],
  );
}

/** The judge's example sentences, with those on one source joined into a reply. */
function loadRussianReplies(): MarkedText[] {
  const examples = loadExamples().filter(
    ({ request, class: kind }) => request.language === 'ru' && kind !== 'irrelevant',
  );
  return Array.from(
    groupBy(examples, ({ group = '' }) => group),
    ([group, sentences]) => ({
      text: sentences.map(({ request }) => request.text).join('\n\n'),
      language: 'ru',
      spans: [],
      group,
    }),
  );
}

function loadRussianParagraphs(data: string): MarkedText[] {
  const articles: { title: string; paragraphs: { context: string }[] }[] = JSON.parse(
    readData(join(data, 'wikipedia', 'xquad.ru.json')),
  ).data;
  return articles.flatMap(({ title, paragraphs }) =>
    paragraphs.map(({ context }) => ({ text: context, language: 'ru', spans: [], group: title })),
  );
}
