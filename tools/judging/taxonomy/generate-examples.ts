import type { Labelled } from '../../../domain/labelled.ts';
import type { Range } from '../../../domain/text.ts';
import { createRandom, shuffled } from '../../learning/random.ts';
import { findQuantities } from '../../quantities/find-quantities.ts';
import { applyEdits } from '../../text/edits.ts';
import { languageOf } from '../../text/language-of.ts';
import { groupOf } from '../training/folds.ts';
import { labelSentences } from '../training/label-sentences.ts';
import { type Change, pick, type Rule } from './change.ts';
import { addDetail, addItem, addModifier, dropEvidence } from './changes/add-details.ts';
import { addField, blankField, changeOneDay, flipField } from './changes/change-fields.ts';
import { borrowName, inventName, swapRoles } from './changes/change-names.ts';
import { borrowValue, changeDate, changeNumber, changeUnit } from './changes/change-values.ts';
import { changeAntonym, changeComparison, changeNegation, changeQualifier } from './changes/change-words.ts';
import { boundValue, convertUnit, respellNumber } from './changes/rewrite-values.ts';
import { type Grounds, openGrounds } from './grounds.ts';

/**
 * Each rule with its weight in the draw. A weight below 1 is also the chance that it is tried at all, since a rule that
 * nearly always applies would crowd out the rest.
 */
// biome-ignore format: a table
const RULES: [Rule, number][] = [
  [changeNumber, 2], [changeDate, 5], [changeUnit, 3], [borrowValue, 4], [respellNumber, 1], [convertUnit, 3], [boundValue, 4],
  [inventName, 1], [borrowName, 2], [swapRoles, 8], [changeNegation, 1.5], [changeAntonym, 3], [changeComparison, 4],
  [changeQualifier, 4], [addModifier, 0.25], [addItem, 0.6], [addDetail, 0.15], [dropEvidence, 0.4],
  [flipField, 4], [blankField, 4], [addField, 3], [changeOneDay, 8],
];
const CHANGES_PER_ANSWER = 2;
/** Bounds the work on a long answer. */
const SENTENCES_PER_ANSWER = 12;

/**
 * New one-sentence answers, made by rule from the supported sentences of a labelled one: at most two changes of
 * different classes, each as the unchanged sentence, the sentence or its sources altered, and at times both altered alike.
 */
export async function generateExamples(answer: Labelled, random: () => number): Promise<Labelled[]> {
  const language = languageOf(answer.request);
  const statements = (await labelSentences(answer)).flatMap(({ outcomes, frame }) => {
    const { statement } = frame.input;
    // Opening hours share few words with the record that they come from, but are no chatter.
    const isClaim = outcomes.length === 1 || findQuantities(statement, language).some(({ kind }) => kind === 'time');
    return outcomes.includes('supported') && isClaim ? [statement] : [];
  });
  if (!statements.length) return [];
  const groundsOf = openGrounds(answer.request, language);
  const seeds = await Promise.all(shuffled(statements, random).slice(0, SENTENCES_PER_ANSWER).map(groundsOf));

  const drawn = RULES.filter(([, weight]) => random() < weight)
    .map(([rule, weight]) => ({ rule, key: random() ** (1 / weight) }))
    .sort((a, b) => b.key - a.key);
  const chosen: { grounds: Grounds; change: Change }[] = [];
  for (const { rule } of drawn) {
    if (chosen.length === CHANGES_PER_ANSWER) break;
    const options = seeds.flatMap((grounds) => rule(grounds, random).map((change) => ({ grounds, change })));
    const option = pick(
      options.filter(({ change }) => chosen.every((other) => other.change.class !== change.class)),
      random,
    );
    if (option) chosen.push(option);
  }
  return chosen.flatMap(({ grounds, change }, at) => {
    const hasTwin = chosen.slice(0, at).some((other) => other.grounds === grounds);
    return writeExamples(answer, grounds, change, random).slice(hasTwin ? 1 : 0);
  });
}

/** The examples of every answer; the same answers always give the same ones. */
export async function generateForAll(answers: Labelled[]): Promise<Labelled[]> {
  const random = createRandom(1);
  const examples: Labelled[] = [];
  for (const answer of answers) examples.push(...(await generateExamples(answer, random)));
  return examples;
}

/** The unchanged sentence comes first. */
function writeExamples(
  parent: Labelled,
  { claim, language }: Grounds,
  change: Change,
  random: () => number,
): Labelled[] {
  const { offsets: _, ...request } = parent.request;
  const write = (text: string, texts: string[] | undefined, label: Change['label'], faults: Range[] = []): Labelled => {
    const sources = (request.sources ?? []).map((source, at) =>
      typeof source === 'string' ? (texts?.[at] ?? source) : { ...source, text: texts?.[at] ?? source.text },
    );
    const marked = label === 'supported' ? [] : faults.map(({ start, end }) => ({ start, end }));
    return {
      request: { ...request, text, language, sources },
      label,
      faults: marked,
      group: groupOf(parent),
      class: change.class,
    };
  };
  const { edits, sources, faults, label } = change;
  const edited = applyEdits(claim.text, edits ?? []);
  const altersSources = sources && faults && (!edits || random() < 0.5);
  return [
    write(claim.text, undefined, 'supported'),
    altersSources ? write(claim.text, sources, label, faults) : write(edited, undefined, label, writtenBy(edits ?? [])),
    ...(edits && sources && random() < 0.7 ? [write(edited, sources, 'supported')] : []),
  ];
}

function writtenBy(edits: NonNullable<Change['edits']>): Range[] {
  let shift = 0;
  return edits.map(({ start, end, replacement, fault = replacement }) => {
    const from = start + shift + replacement.lastIndexOf(fault);
    shift += replacement.length - (end - start);
    return { start: from, end: from + fault.length };
  });
}
