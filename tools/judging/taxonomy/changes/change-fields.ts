import { visit } from 'jsonc-parser';
import type { Range } from '../../../../domain/text.ts';
import { keyToWords } from '../../../evidence/passages/key-to-words.ts';
import { findQuantities } from '../../../quantities/find-quantities.ts';
import { applyEdits } from '../../../text/edits.ts';
import { hasNegation } from '../../../text/flip-negation.ts';
import { sliceOf } from '../../../text/ranges.ts';
import { findWords } from '../../../text/words.ts';
import { type Change, pick, type Rule } from '../change.ts';
import { type Grounds, isRecord, type Parsed } from '../grounds.ts';
import { plainFlips } from './change-words.ts';
import { otherValue } from './other-value.ts';

/** A scalar of a JSON record; the range is its value's. */
interface Field extends Range {
  /** Its key in words, less a first word that its siblings' keys share. */
  label: string;
  parent: string;
  value: unknown;
}

const EVERY_DAY = /\b(?:every ?day|daily|(?:seven|7) days a week|Monday (?:to|through) Sunday)\b/i;

function fieldsOf({ sources, language }: Grounds): Field[] {
  const [source] = sources;
  if (!source || sources.length > 1 || language !== 'en' || !isRecord(source)) return [];
  const fields: Field[] = [];
  visit(source.text, {
    onLiteralValue: (value, start, length, _line, _column, pathOf) => {
      const path = pathOf();
      const label = keyToWords(String(path.at(-1)));
      fields.push({ start, end: start + length, value, label, parent: path.slice(0, -1).join('.') });
    },
  });
  const prefixOf = ({ parent, label }: Field) => `${parent} ${label.split(' ')[0]}`;
  const counts = new Map<string, number>();
  for (const field of fields) counts.set(prefixOf(field), (counts.get(prefixOf(field)) ?? 0) + 1);
  return fields.map((field) =>
    counts.get(prefixOf(field)) === 1 ? field : { ...field, label: field.label.replace(/^\S+ /, '') },
  );
}

const truthOf = ({ value }: Field) =>
  value === true || value === 'yes' ? true : value === false || value === 'no' ? false : undefined;

/** Where a text has the label's words, however they are spaced: "takeout" for "take out", "Wi-Fi" for "WiFi". */
function mentions({ text, words }: Parsed, label: string): Range[] {
  const squash = (phrase: string) => phrase.toLowerCase().replace(/[ -]/g, '').replace(/s$/, '');
  const wanted = squash(label);
  return words.flatMap(({ start }, at) =>
    words.slice(at, at + 3).flatMap(({ end }) => (squash(text.slice(start, end)) === wanted ? [{ start, end }] : [])),
  );
}

/** Whether the record's free text, such as a review, speaks of the field too. */
function isDiscussed(fields: Field[], { label }: Field): boolean {
  const text = fields.flatMap(({ value }) => (typeof value === 'string' ? [value] : [])).join('\n');
  return mentions({ text, words: findWords(text, 'en'), quantities: [] }, label).length > 0;
}

/** The yes-or-no fields that the claim rests on. */
function citedFlags(grounds: Grounds, fields: Field[]) {
  const { claim } = grounds;
  return fields.flatMap((field) => {
    const truth = truthOf(field);
    const [mention, again] = truth === undefined ? [] : mentions(claim, field.label);
    if (!mention || again || /^\p{Lu}\p{Ll}{2,}$/u.test(sliceOf(claim.text, mention))) return [];
    const agrees = truth ? !hasNegation(claim.text.slice(0, mention.end + 20)) : hasNegation(claim.text);
    const isUnique = fields.every((other) => other === field || other.label !== field.label);
    const isHearsay = /information|mention|specif|review/i.test(claim.text);
    return agrees && isUnique && !isHearsay && !isDiscussed(fields, field) ? [{ field, truth, mention }] : [];
  });
}

function withValue({ sources }: Grounds, { start, end }: Range, replacement: string): string[] {
  return sources.map(({ text }) => applyEdits(text, [{ start, end, replacement }]));
}

export const flipField: Rule = (grounds) =>
  citedFlags(grounds, fieldsOf(grounds)).map(({ field, truth, mention }): Change => {
    const { text } = grounds.claim;
    const flipped = typeof field.value === 'string' ? (truth ? '"no"' : '"yes"') : String(!truth);
    // The claim can be flipped with it only where the verb governs this field and nothing else.
    const edit = plainFlips(text, mention).find(({ end }) => text.slice(end, mention.start) === ' ');
    const edits = edit && /^(?:\.$|,? but )/.test(text.slice(mention.end)) ? { edits: [edit] } : {};
    return {
      class: 'structured',
      label: 'refuted',
      ...edits,
      sources: withValue(grounds, field, flipped),
      faults: [mention],
    };
  });

export const blankField: Rule = (grounds) =>
  citedFlags(grounds, fieldsOf(grounds)).map(({ field, mention }) => {
    return { class: 'structured', label: 'unsupported', sources: withValue(grounds, field, 'null'), faults: [mention] };
  });

/** Names a false or null field beside a true one. */
export const addField: Rule = (grounds, random) => {
  const fields = fieldsOf(grounds);
  const isNoun = ({ label }: Field) => !label.includes(' for ');
  return citedFlags(grounds, fields).flatMap(({ field, truth, mention }): Change[] => {
    const siblings = fields.filter(
      (other) => other.parent === field.parent && (other.value === null || truthOf(other) === false),
    );
    const other = pick(siblings.filter(isNoun), random);
    if (!truth || !other || !isNoun(field) || mentions(grounds.claim, other.label).length || isDiscussed(fields, other))
      return [];
    const fault = other.label.replace(/^\p{Lu}\p{Ll}+$/u, (word) => word.toLowerCase());
    const joint = /^(?:,| and )/.test(grounds.claim.text.slice(mention.end)) ? ',' : ' and';
    const edits = [{ start: mention.end, end: mention.end, replacement: `${joint} ${fault}`, fault }];
    return [
      {
        class: 'structured',
        label: other.value === null ? 'unsupported' : 'refuted',
        edits,
        sources: withValue(grounds, other, 'true'),
      },
    ];
  });
};

/** Gives one day other hours, under a claim that every day has the same. */
export const changeOneDay: Rule = (grounds, random) => {
  const { claim } = grounds;
  const every = EVERY_DAY.exec(claim.text);
  const days = every ? fieldsOf(grounds).filter(({ label }) => /^\w{3,6}day$/i.test(label)) : [];
  const day = pick(days, random);
  if (!every || !day || days.length !== 7 || days.some(({ value }) => value !== day.value)) return [];
  const hours = String(day.value);
  const stated = findQuantities(hours, 'en').filter(({ value }) =>
    claim.quantities.some((time) => time.kind === 'time' && time.value === value),
  );
  const time = pick(stated, random);
  const edit = time && otherValue(hours, time, 'en', random);
  if (!edit) return [];
  const sources = withValue(grounds, day, JSON.stringify(applyEdits(hours, [edit])));
  return [
    {
      class: 'structured',
      label: 'refuted',
      sources,
      faults: [{ start: every.index, end: every.index + every[0].length }],
    },
  ];
};
