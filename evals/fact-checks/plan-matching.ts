import pLimit from 'p-limit';
import type { FactCheck } from '../../domain/fact-check.ts';
import { printMessage } from '../../src/cli/terminal.ts';
import { termsOf } from '../../tools/fact-checks/matching/entry.ts';
import type { Found } from '../../tools/fact-checks/matching/find-candidates.ts';
import { loadWeights } from '../../tools/fact-checks/matching/load-weights.ts';
import { bestMatches, findFor, type Matcher, without } from '../../tools/fact-checks/matching/match-text.ts';
import { rankByFeatures, rankCandidates } from '../../tools/fact-checks/matching/rank-candidates.ts';
import { type Post, toExamples } from '../../tools/fact-checks/training/to-examples.ts';
import { type Example, precisionOf } from '../../tools/fact-checks/training/train-ranker.ts';
import { averagePrecision } from '../../tools/learning/lambda-mart.ts';
import { applyEdits } from '../../tools/text/edits.ts';
import { flipNegation } from '../../tools/text/flip-negation.ts';
import { sliceOf } from '../../tools/text/ranges.ts';
import { splitSentences } from '../../tools/text/split-sentences.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { sample } from '../run/sets.ts';
import { loadAssistantAnswers, loadClefTweets, loadOwnPosts, loadSnopes, loadStatements } from '../sets/fact-checks.ts';
import { type Figures, inSplit, renderFigures, withBench } from './open-bench.ts';

const NEGATED = 100;
const AT_ONCE = 32;

/** Ranking, "no match" and direction, against the 14,231 Snopes fact-checks. */
export function planMatching(flags: EvalFlags): Job {
  const { data, split, limit } = flags;
  const snopes = loadSnopes(data);
  const tweets = sample(
    loadClefTweets(data).filter(({ match }) => inSplit(split, match[0])),
    limit,
  );
  const statements = loadStatements().filter(({ match }) => inSplit(split, match));
  const sentences = loadAssistantAnswers(data)
    .flatMap((answer) => answer.split('\n'))
    .flatMap((line) => splitSentences(line, 'en').map((range) => sliceOf(line, range)));
  const learned = new Set([...loadOwnPosts(), ...loadStatements()].flatMap(({ match }) => match));
  const unseen = sample(
    snopes.filter(({ id }) => inSplit(split, id) && !learned.has(id)),
    Math.min(NEGATED, limit ?? NEGATED),
  );

  return ({ settings }) =>
    withBench(settings, async ({ models, indexOf, settings }) => {
      const matcher = { index: await indexOf(snopes), models, weights: loadWeights(settings) };
      const find = (text: string) => findFor(matcher, { text, language: 'en' });
      const figures: Figures = {};
      const misses: string[] = [];
      const measure = async <Item>(
        name: string,
        items: Item[],
        score: (item: Item) => Promise<number | boolean> | number,
      ) => {
        figures[name] = (await pLimit(AT_ONCE).map(items, score)).map(Number);
        if (flags.verbose) printMessage(renderFigures('so far', { [name]: figures[name] }, misses.splice(0)).text);
      };
      const relationTo = async (found: Found, ids: string[]) =>
        (await bestMatches(matcher, found, 2)).find(({ id }) => ids.includes(id))?.relation;
      const relates =
        (wanted: RegExp) =>
        async ({ text, match }: Post) => {
          const relation = (await relationTo(await find(text), match)) ?? 'unrelated';
          if (!wanted.test(relation)) misses.push(`${relation}: ${text}\n`);
          return wanted.test(relation);
        };
      const hasSame = async (found: Found) => {
        const same = (await bestMatches(matcher, found, 5)).find(({ relation }) => relation === 'same');
        if (same) misses.push(`same: ${found.query.text}\n   as ${same.claim}\n`);
        return Boolean(same);
      };

      const examples = await toExamples(tweets, matcher);
      await measure('MAP@5, BM25 on the raw tweet', tweets, ({ text, match }) => {
        const rights = matcher.index
          .byWords(termsOf(text, 'en'), 5)
          .map(({ factCheck }) => match.includes(factCheck.id));
        return averagePrecision(rights, match.length);
      });
      for (const [name, rank] of Object.entries(stagesOf(matcher)))
        await measure(`MAP@5, ${name}`, examples, async (one) => precisionOf(one, await rank(one)));
      await measure(
        'tweets whose fact-check is `same`',
        examples,
        async (one) => (await relationTo(one.found, one.match)) === 'same',
      );
      await measure('`same`, with that one taken out', examples, (one) => hasSame(without(one.found, one.match)));
      await measure("`same`, on assistants' sentences", sample(sentences, limit && 3 * limit), async (text) =>
        hasSame(await find(text)),
      );
      for (const [name, change] of Object.entries(CHANGES)) {
        const changed = unseen.flatMap((one) => change.of(one).map((text) => ({ text, match: [one.id] })));
        await measure(name, changed, relates(change.wanted));
      }
      for (const [kind, wanted] of Object.entries({ same: /same/, opposite: /opposite/, related: /related/ })) {
        const worded = statements.flatMap((one) =>
          [one[kind as 'same']].flat().map((text) => ({ text, match: [one.match] })),
        );
        await measure(`model-written statements, ${kind}`, worded, relates(wanted));
      }
      return renderFigures(`fact-checks (${split})`, figures);
    });
}

function stagesOf({ index, weights: { ranker }, models }: Matcher) {
  const byWords = ({ found }: Example) => {
    const entries = index.byWords(found.query.terms, 25);
    return { ...found, candidates: found.candidates.filter(({ entry }) => entries.includes(entry)) };
  };
  return {
    'BM25 on the cleaned tweet': ({ found }: Example) => found.candidates.toSorted((a, b) => b.bm25 - a.bm25),
    'embedding alone': ({ found }: Example) => found.candidates.toSorted((a, b) => b.cosine - a.cosine),
    'their blend': ({ found }: Example) => rankByFeatures(found, { ...ranker, trees: [] }),
    'with LambdaMART': ({ found }: Example) => rankByFeatures(found, ranker),
    'with the cross-encoder (shipped)': ({ found }: Example) => rankCandidates(found, ranker, models.rank),
    'the same after --no-embed': (one: Example) => rankCandidates(byWords(one), ranker, models.rank),
  };
}

/** Made by rule from claims that training never saw. */
const CHANGES: Record<string, { wanted: RegExp; of(factCheck: FactCheck): string[] }> = {
  'claims with a negation flipped, opposite': {
    wanted: /opposite/,
    of: ({ claim }) =>
      flipNegation(claim)
        .slice(0, 1)
        .map((edit) => applyEdits(claim, [edit])),
  },
  'claims called false or a hoax, opposite': {
    wanted: /opposite/,
    of: ({ claim }) => [claim.length % 2 ? `It is not true that ${claim}` : `${claim.replace(/\.$/, '')} is a hoax.`],
  },
  'claims with another number, related': {
    wanted: /related/,
    of: ({ claim }) =>
      [claim.replace(/(?<= \$?)\d+\b/, (digits) => String(Number(digits) - 3 || 7))].filter((text) => text !== claim),
  },
};
