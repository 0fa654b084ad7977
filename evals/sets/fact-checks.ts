import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import type { FactCheck } from '../../domain/fact-check.ts';
import { toFactChecks } from '../../tools/fact-checks/reading/to-fact-checks.ts';
import type { Post } from '../../tools/fact-checks/training/to-examples.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { ownData } from '../paths.ts';
import { readData, readRecords } from './read-records.ts';

/** Model-written statements around the claim of one fact-check. */
export interface Statements {
  match: string;
  same: string;
  opposite: string;
  related: string[];
}

const CLEF = 'clef2021-task2a';
const TAR_BLOCK = 512;
const readTable = (path: string, delimiter: string): string[][] =>
  parse(readData(path), { delimiter, relax_quotes: true });
const readJson = (path: string) => JSON.parse(readData(path));

/** The 14,231 fact-checks of CheckThat! 2021, with Snopes' ratings where they are known. */
export function loadSnopes(data: string): FactCheck[] {
  const folder = join(data, 'snopes-verdicts');
  const stories: { url: string; evaluation: string }[] = readdirSync(folder).flatMap((file) =>
    readJson(join(folder, file.replace(/\.gz$/, ''))),
  );
  const byId = new Map(stories.map((story) => [`vclaim-sno-${story.url.split('/').filter(Boolean).at(-1)}`, story]));
  return [...jsonFilesOf(gunzipSync(readFileSync(join(data, CLEF, 'vclaims.tar.gz'))))]
    .flatMap(({ vclaim_id: id, vclaim: claim, title, subtitle, date }) => {
      const { url, evaluation: rating } = byId.get(id) ?? {};
      return toFactChecks({ id, claim, title, subtitle, date, url, rating, publisher: 'Snopes' });
    })
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

export function loadClefTweets(data: string): Post[] {
  const pairs = groupBy(readTable(join(data, CLEF, 'CT2022-Task2A-EN-Train_QRELs.tsv'), '\t'), ([tweet]) => tweet);
  return readTable(join(data, CLEF, 'CT2022-Task2A-EN-Train-Dev_Queries.tsv'), '\t').flatMap(([id, text = '']) => {
    const match = pairs.get(id)?.map((row) => row[2] as string);
    return match ? { text, match } : [];
  });
}

/** Tweets that somebody answered with a link to PolitiFact. Many do not state its claim. */
export function loadPolitifact(data: string): { factChecks: FactCheck[]; posts: Post[] } {
  const read = (name: string) => readJson(join(data, 'politifact-tweets', `${name}.json`));
  const byNumber = (name: string) => new Map(Object.entries(read(name)).map(([key, number]) => [String(number), key]));
  const [tweets, tweetIds, urls] = [read('queries_content'), byNumber('query_mapped'), byNumber('article_mapped')];
  const articles = Object.entries<{ claim: string; headerTitle: string }>(read('articles_content'));
  const pairs = readTable(join(data, 'politifact-tweets', 'query_article_interaction.csv'), ',');
  return {
    factChecks: articles.flatMap(([id, { claim, headerTitle: title }]) => toFactChecks({ id, claim, title })),
    posts: pairs.map(([tweet = '', article = '']) => ({
      text: tweets[tweetIds.get(tweet) as string].OriginalTweetContent_Raw,
      match: [urls.get(article) as string],
    })),
  };
}

export function loadOwnPosts(): Post[] {
  const rows = readRecords<{ text: string; match: string }>(ownData('fact-check-posts.jsonl'));
  return rows.map(({ text, match }) => ({ text, match: [match] }));
}

export const loadStatements = () => readRecords<Statements>(ownData('fact-check-statements.jsonl'));

export function loadAssistantAnswers(data: string): string[] {
  return ['bard', 'gpt35', 'vicuna-13b'].flatMap((model) =>
    readRecords<{ text: string }>(join(data, 'assistant-answers', `answer_${model}.jsonl`)).map(({ text }) => text),
  );
}

/** A header gives its file's size in octal. No name is needed, so the headers for long ones are passed over. */
function* jsonFilesOf(tar: Buffer) {
  for (let at = 0; tar[at]; ) {
    const size = Number.parseInt(tar.toString('ascii', at + 124, at + 136), 8);
    const content = tar.toString('utf8', at + TAR_BLOCK, at + TAR_BLOCK + size);
    if (content.startsWith('{')) yield JSON.parse(content);
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
}
