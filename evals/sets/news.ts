import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Labelled } from '../../domain/labelled.ts';
import type { NewsExample } from '../../domain/news-risk.ts';
import { readNews } from '../../tools/news-risk/read-news.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import { sliceOf } from '../../tools/text/ranges.ts';
import { splitSentences } from '../../tools/text/split-sentences.ts';
import { sample } from '../run/sets.ts';
import { loadExamples } from './examples.ts';
import { loadRagtruth } from './ragtruth.ts';
import { readData, readRecords } from './read-records.ts';

/** No text of `test` is in `train`. */
export interface NewsSplit {
  train: NewsExample[];
  test: NewsExample[];
}

export const readTable = <Row>(path: string) => parse(readData(path), { columns: true }) as Row[];

function split(train: NewsExample[], test: NewsExample[]): NewsSplit {
  const keyOf = (example: NewsExample) => readNews(example).toLowerCase();
  const seen = new Set(train.map(keyOf));
  return { train, test: test.filter((example) => !seen.has(keyOf(example))) };
}

/** The nine domains, split as published. */
export function loadWeibo21(data: string): NewsSplit {
  const load = (part: string) =>
    readRecords<{ content: string; label: 0 | 1; category: string }>(join(data, 'weibo21', `${part}.jsonl`))
      .filter(({ category }) => category !== '无法确定')
      .map(({ content, label, category }): NewsExample => {
        return { text: content, label: label ? 'fake' : 'real', domain: category };
      });
  return split(load('train'), load('val'));
}

/** Split as published. */
export function loadConstraint(data: string): NewsSplit {
  const load = (part: string) =>
    readTable<{ tweet: string; label: 'real' | 'fake' }>(
      join(data, 'constraint-covid19', `Constraint_${part}.csv`),
    ).map(({ tweet, label }) => ({ text: tweet, label, domain: 'health' }));
  return split(load('Train'), load('Val'));
}

/** A quarter of the titles are held out. Three eighths of GossipCop's are used, so that they do not swamp the rest. */
export function loadFakeNewsNet(data: string): NewsSplit {
  const all = Object.entries({ gossipcop: 'entertainment', politifact: 'politics' }).flatMap(([site, domain]) =>
    (['real', 'fake'] as const).flatMap((label) =>
      readTable<{ title: string }>(join(data, 'fakenewsnet-titles', `${site}_${label}.csv`)).map(({ title }) => {
        return { text: title, label, domain };
      }),
    ),
  );
  const examples = all.filter(({ text, domain }) => domain === 'politics' || hashOf([text.toLowerCase()]) < '6');
  const isHeldOut = ({ text }: NewsExample) => hashOf(text.toLowerCase()) < '4';
  return split(
    examples.filter((example) => !isHeldOut(example)),
    examples.filter(isHeldOut),
  );
}

/**
 * What the shipped head learns from. Its real news is all tweets and headlines, so it would take any reported prose for
 * fake; the openings of RAGTruth's news summaries teach it to pass on those.
 */
export function loadEnglishNews(data: string): NewsExample[] {
  const sentences = loadExamples().filter(({ request }) => request.language === 'en');
  const responses = loadRagtruth(data);
  const answers = responses.filter((response) => response.class !== 'summary');
  const asOther = ({ request, group }: Labelled): NewsExample => ({ text: request.text, label: 'other', group });
  const reports = responses
    .filter((response) => response.class === 'summary')
    .map(asOther)
    .flatMap((summary) => firstSentences(summary.text.replace(/^.*:\n/, '')).map((text) => ({ ...summary, text })));
  const others = [...sample(sentences, 700), ...sample(answers, 150)].map(asOther);
  return [...loadConstraint(data).train, ...loadFakeNewsNet(data).train, ...others, ...sample(reports, 400)];
}

const firstSentences = (text: string) =>
  splitSentences(text, 'en')
    .slice(0, 2)
    .map((range) => sliceOf(text, range));

/** Texts of kinds that the shipped head has no business judging: a chatbot's answers, and the BBC's reports. */
export function loadUnlikeTexts(data: string): Record<string, string[]> {
  const answers = readRecords<{ text: string }>(join(data, 'assistant-answers', 'answer_gpt35.jsonl')).map(
    ({ text }) => text,
  );
  const reports = readRecords<{ article: string }>(join(data, 'qags', 'mturk_xsum.jsonl')).map(
    ({ article }) => article,
  );
  const articles = sample([...new Set(reports)], 60);
  const firsts = (texts: string[]) => texts.map((text) => firstSentences(text)[0] as string);
  return {
    answers,
    "answers' first sentences": firsts(answers),
    articles,
    "articles' first sentences": firsts(articles),
  };
}
