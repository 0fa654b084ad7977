import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createIndex } from '../../tools/fact-checks/matching/create-index.ts';
import { without } from '../../tools/fact-checks/matching/match-text.ts';
import { rankCandidates } from '../../tools/fact-checks/matching/rank-candidates.ts';
import { CLASSES, compare, sidesOf } from '../../tools/fact-checks/matching/relate.ts';
import type { Ranker } from '../../tools/fact-checks/matching/weights.ts';
import { labelDistantly, toExamples } from '../../tools/fact-checks/training/to-examples.ts';
import { type Example, isRight, trainRanker } from '../../tools/fact-checks/training/train-ranker.ts';
import { fitChoice } from '../../tools/learning/fit-choice.ts';
import { ROOT } from '../paths.ts';
import { loadOwnPosts, loadPolitifact, loadSnopes, loadStatements } from '../sets/fact-checks.ts';
import { type Bench, inSplit } from './open-bench.ts';

const FILE = join(ROOT, 'tools/fact-checks/weights/matcher.json');
const PRIOR = { blend: [12, 12], crossEncoder: 0.3, plain: [0, 1, 1], full: [0, 1, 1] };
const LEAST_OVERLAP = 0.1;

/** No CheckThat! tweet or label is read: its fact-checks only stand in the index, as documents. */
export async function trainShippedMatcher(data: string, { models, indexOf }: Bench): Promise<void> {
  const index = await indexOf(loadSnopes(data));
  const statements = loadStatements().filter(({ match }) => inSplit('tuning', match));
  const worded = (kind: (typeof CLASSES)[number]) =>
    toExamples(
      statements.flatMap((one) => [one[kind]].flat().map((text) => ({ text, match: [one.match] }))),
      { index, models },
    );
  const [same, opposite, related] = [await worded('same'), await worded('opposite'), await worded('related')];
  const posts = await toExamples(
    loadOwnPosts().filter(({ match }) => inSplit('tuning', match[0])),
    { index, models },
  );

  const politifact = loadPolitifact(data);
  const wider = createIndex([...index.entries, ...(await indexOf(politifact.factChecks)).entries]);
  const mined = await toExamples(labelDistantly(politifact.posts, wider, LEAST_OVERLAP), { index: wider, models });

  const examples = [...posts, ...same, ...opposite, ...mined.map((one) => ({ ...one, isNoisy: true }))];
  const ranker = await trainRanker(examples, { adapter: undefined, prior: PRIOR, rank: models.rank });

  const labelled = { same: [...posts, ...same], opposite, related };
  const choices = CLASSES.flatMap((kind) => labelled[kind].map((example) => toChoices(example, kind, ranker, models)));
  const relation = fitChoice((await Promise.all(choices)).flat(), 0.5);
  writeFileSync(FILE, `${JSON.stringify({ ranker, relation })}\n`);
}

/** The text beside its own fact-check, and beside the one that comes first when that is taken away. */
async function toChoices(example: Example, kind: (typeof CLASSES)[number], ranker: Ranker, models: Bench['models']) {
  const { found, match } = example;
  const own = (await rankCandidates(found, ranker, models.rank)).find((one) => isRight(example, one));
  const [other] = kind === 'related' ? [] : await rankCandidates(without(found, match), ranker, models.rank);
  const choices = [own, other].map(async (one) => {
    const { options } = (one && (await compare(found.query, one, models))) ?? {};
    if (!one || !options) return [];
    const right = CLASSES.indexOf(one === own ? kind : 'related');
    // The classes are of the two sides without their denials.
    return [{ options, right: right < 2 && sidesOf(found.query, one).isTurned ? 1 - right : right }];
  });
  return (await Promise.all(choices)).flat();
}
