import { FactmendError, parseInput } from '../domain/errors.ts';
import { type Labelled, type LabelledLine, labelledLineSchema } from '../domain/labelled.ts';
import { type Request, requestSchema } from '../domain/request.ts';
import type { Range } from '../domain/text.ts';
import { isFaulty } from '../tools/learning/scorers/mark-answer.ts';
import { createOffsets } from '../tools/text/offsets.ts';
import { sliceOf } from '../tools/text/ranges.ts';

type Fault = Exclude<NonNullable<LabelledLine['faults']>[number], string>;

/** `what` names the line in a message, as in "Invalid answer 3: …". */
export function parseLabelled(line: unknown, what: string): Labelled {
  const { label, faults = [], id, group, class: kind, ...fields } = parseInput(labelledLineSchema, line, what);
  const refuse = refuserOf(what);
  const request = parseInput(requestSchema, fields, what);
  const answer = { request, label, id, group: group?.toString(), class: kind?.toString() };
  const { text } = request;
  if (!text.trim()) refuse('text: it is empty; give the answer, or drop the line');
  if (faults.length && !isFaulty(answer)) refuse(`faults: a ${label} answer has none; drop them, or change the label`);

  const locate = createWordLocator(request, refuse);
  const located = faults.map((given, at) => {
    const fault: Fault = typeof given === 'string' ? { text: given } : given;
    return { ...locate(fault, `faults.${at}`), verdict: fault.verdict };
  });
  return { ...answer, faults: located };
}

export function refuserOf(what: string): (cause: string) => never {
  return (cause) => {
    throw new FactmendError('invalid-input', `Invalid ${what}: ${cause}`);
  };
}

/** Places the words that a label names, in the request's `offsets` unit. */
export function createWordLocator({ text, offsets }: Request, refuse: (cause: string) => never) {
  const { toCodePoints, toUtf16 } = createOffsets(offsets === 'codepoint' ? text : '');

  return ({ text: words, start, end }: Fault, path: string): Range => {
    if (start === undefined || end === undefined) {
      if (!words || start !== end) return refuse(`${path}: give the wrong words, or both start and end`);
      const at = text.indexOf(words);
      const quoted = JSON.stringify(words);
      if (at < 0) refuse(`${path}: ${quoted} is not in the text; copy the words exactly`);
      if (at !== text.lastIndexOf(words)) {
        refuse(`${path}: ${quoted} occurs more than once; add a neighbouring word, or give start and end`);
      }
      return { start: toCodePoints(at), end: toCodePoints(at + words.length) };
    }
    const length = toCodePoints(text.length);
    if (start < 0 || start >= end || end > length) refuse(`${path}: expected 0 <= start < end <= ${length}`);
    if (words !== undefined && words !== sliceOf(text, { start: toUtf16(start), end: toUtf16(end) })) {
      refuse(`${path}: other words stand at ${start} to ${end}; for Python's indices, add "offsets": "codepoint"`);
    }
    return { start, end };
  };
}

/** An answer with no `id` gets its position, counted from 1. */
export function parseLabelledLines(lines: Iterable<LabelledLine>): Labelled[] {
  const answers = Array.from(lines, (line, at) => {
    const answer = parseLabelled(line, `answer ${at + 1}`);
    return { ...answer, id: answer.id ?? at + 1 };
  });
  if (!answers.length) throw new FactmendError('invalid-input', 'There are no answers. Give a list of labelled ones.');
  return answers;
}
