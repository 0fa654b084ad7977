import type { Excerpt, Phrase } from '../../domain/answerer.ts';
import type { Named } from '../../domain/ontology.ts';
import type { Range } from '../../domain/text.ts';
import { chancesOf } from '../../tools/extraction/local/chooser.ts';
import {
  type Item,
  narrowTokens,
  type OptionHead,
  pairItem,
  phraseItem,
  scoreOptions,
  scorePhrases,
  spanChances,
  wordingItem,
} from '../../tools/extraction/local/network.ts';
import { fitNetwork } from '../../tools/learning/network/fit-network.ts';
import { stack, type Tape, type Value, type Weights } from '../../tools/learning/network/tape.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { sumOf } from '../../tools/lists/sums.ts';
import { overlaps } from '../../tools/text/ranges.ts';
import type { TextTriple } from './annotated.ts';

/** A class or a relation, with a meaning for each wording of its ontology. */
export type Option = Named & { meanings: Float32Array[]; domain?: string[]; range?: string[] };

export interface Lesson {
  excerpt: Excerpt;
  tokens: Value;
  phrases: Phrase[];
  terms: { phrase: Phrase; class: string; embedding: Float32Array }[];
  triples: TextTriple[];
  classes: Option[];
  relations: Option[];
  /** Whether its labels deny a relation between terms whose classes allow none. */
  isExhaustive: boolean;
}

interface Choice {
  item: Item;
  options: Option[];
  /** Undefined for "none". */
  answer: Option | undefined;
}

const SCHEDULE = { epochs: 12, rate: 2e-3, weightDecay: 0.1, seed: 1 };
const INPUT_DROPOUT = 0.3;
/** How often a term's own class is withheld, so that the network learns to answer "none". */
const WITHHELD = 0.1;
/** An option with so many examples is one that the network knows well. */
const WELL_SEEN = { class: 25, pair: 8 };

/** Fits the phrase ranker, the classes and the relations together, over one narrowing of the frozen states. */
export async function trainNetwork(lessons: Lesson[]): Promise<Weights> {
  const prepared = lessons.map((lesson) => ({
    ...lesson,
    class: classChoices(lesson),
    wording: wordingChoices(lesson),
    pair: pairChoices(lesson),
  }));
  let buffer = new Float32Array();

  async function run(tape: Tape, batch: typeof prepared): Promise<void> {
    const random = tape.random as () => number;
    const columns = batch[0]?.tokens.columns ?? 0;
    const rows = sumOf(batch, ({ tokens }) => tokens.rows);
    if (buffer.length < rows * columns) buffer = new Float32Array(rows * columns);
    let to = 0;
    const firsts = batch.map(({ tokens: { data } }) => {
      const first = to / columns;
      const kept = new Float32Array(columns).map(() => Number(random() >= INPUT_DROPOUT) / (1 - INPUT_DROPOUT));
      for (let from = 0; from < data.length; ) {
        for (let at = 0; at < columns; at++) buffer[to++] = (data[from++] as number) * (kept[at] as number);
      }
      return first;
    });
    const tokens = await narrowTokens(tape, { rows, columns, data: buffer.subarray(0, to) });
    const placed = ({ slots, signals }: Item, at: number): Item => {
      const shift = ({ start, end }: Range) => ({ start: start + (firsts[at] ?? 0), end: end + (firsts[at] ?? 0) });
      return { slots: slots.map(shift), signals };
    };

    const items = batch.flatMap(({ phrases, tokens }, at) =>
      phrases.map((one) => placed(phraseItem(one, tokens.rows), at)),
    );
    const { data, slope } = await scorePhrases(tape, tokens, items);
    let row = 0;
    for (const { phrases, terms, tokens } of batch) {
      const spans = phrases.map((phrase) => phrase.tokens);
      for (const [at, chance] of spanChances(spans, data.subarray(row), tokens.rows).entries()) {
        const { start, end } = spans[at] as Range;
        slope[row++] =
          chance - Number(terms.some(({ phrase }) => phrase.tokens.start === start && phrase.tokens.end === end));
      }
    }

    for (const name of ['class', 'wording', 'pair'] as const) {
      const choices = batch.flatMap((lesson, at) => {
        const wording = random();
        return lesson[name].map(({ item, options, answer }) => {
          const isWithheld = name === 'class' && random() < WITHHELD;
          const shown = options.filter((option) => !isWithheld || option !== answer);
          const meanings = shown.map(({ meanings }) => meanings[Math.floor(wording * meanings.length)] as Float32Array);
          return { item: placed(item, at), meanings, answer: answer ? shown.indexOf(answer) : -1 };
        });
      });
      if (choices.length) await learnChoices(tape, name, tokens, choices);
    }
  }

  const weights = await fitNetwork(prepared, run, SCHEDULE);
  for (const name of ['class', 'pair'] as const) {
    const answers = prepared.flatMap((lesson) => lesson[name].flatMap(({ answer }) => answer ?? []));
    const seen = [...groupBy(answers, (answer) => answer)].filter(([, all]) => all.length >= WELL_SEEN[name]);
    weights[`${name} seen`] = stack(seen.flatMap(([{ meanings }]) => meanings)).data;
  }
  return weights;
}

async function learnChoices(
  tape: Tape,
  name: OptionHead,
  tokens: Value,
  choices: { item: Item; meanings: Float32Array[]; answer: number }[],
): Promise<void> {
  // Choices among the same options share their rows.
  const meanings: Float32Array[] = [];
  const lists = new Map<Float32Array | undefined, Range[]>();
  const ranges = choices.map(({ meanings: own }) => {
    const earlier = lists.get(own[0]) ?? [];
    const isSame = ({ start, end }: Range) =>
      end - start === own.length && own.every((one, at) => one === meanings[start + at]);
    const range = earlier.find(isSame) ?? { start: meanings.length, end: meanings.push(...own) };
    lists.set(own[0], [...new Set([...earlier, range])]);
    return range;
  });
  const { own, options } = await scoreOptions(
    tape,
    name,
    tokens,
    choices.map(({ item }) => item),
    { meanings, ranges },
  );
  let row = 0;
  for (const [
    at,
    {
      meanings: { length },
      answer,
    },
  ] of choices.entries()) {
    const scores = options.data.slice(row, row + length).map((score) => score + (own.data[at] as number));
    for (const [option, chance] of chancesOf(scores).entries()) {
      const error = chance - Number(option === answer);
      options.slope[row++] = error;
      (own.slope[at] as number) += error;
    }
  }
}

function classChoices({ terms, classes, tokens }: Lesson): Choice[] {
  return terms.map(({ phrase, class: name }) => ({
    item: phraseItem(phrase, tokens.rows),
    options: classes,
    answer: classes.find((option) => option.name === name),
  }));
}

function wordingChoices(lesson: Lesson): Choice[] {
  return classChoices(lesson).map((choice, at) => ({
    ...choice,
    item: wordingItem(lesson.terms[at]?.embedding as Float32Array),
  }));
}

function pairChoices({ excerpt, terms, triples, relations, isExhaustive }: Lesson): Choice[] {
  const all = terms.map(({ phrase }) => phrase);
  return terms.flatMap((subject) =>
    terms.flatMap((object) => {
      if (subject.phrase.text === object.phrase.text || overlaps(subject.phrase, object.phrase)) return [];
      const allowed = relations.filter(
        ({ domain, range }) => domain?.includes(subject.class) && range?.includes(object.class),
      );
      const stated = triples.find(([from, , to]) => from === subject.phrase.text && to === object.phrase.text);
      const answer = allowed.find(({ name }) => name === stated?.[1]);
      const item = pairItem(excerpt, subject.phrase, object.phrase, all);
      return isExhaustive || allowed.length ? { item, options: isExhaustive ? relations : allowed, answer } : [];
    }),
  );
}
