import { FactmendError, parseInput } from '../domain/errors.ts';
import type { MarkedText } from '../domain/manipulation.ts';
import { type MarkedLine, markedLineSchema } from '../domain/marked.ts';
import { findTechnique, techniquesFor } from '../domain/techniques.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { createOffsets } from '../tools/text/offsets.ts';
import { createWordLocator, refuserOf } from './parse-labelled.ts';

/** `what` names the line in a message, as in "Invalid text 3: …". */
export function parseMarked(line: unknown, what: string): MarkedText {
  const { spans, group, id: _, ...request } = parseInput(markedLineSchema, line, what);
  const { text, offsets } = request;
  const refuse = refuserOf(what);
  if (!text.trim()) refuse('text: it is empty; give the text, or drop the line');
  const language = languageOf(request);
  const locate = createWordLocator(request, refuse);
  const { toUtf16 } = createOffsets(offsets === 'codepoint' ? text : '');
  const names = techniquesFor(language).map(({ technique }) => technique);
  return {
    text,
    language,
    group: group?.toString() ?? text,
    spans: spans.map((span, at) => {
      const { start, end } = locate(span, `spans.${at}`);
      const { technique } =
        findTechnique(span.technique, language) ??
        refuse(`spans.${at}.technique: in the language "${language}", expected one of ${names.join(', ')}`);
      return { start: toUtf16(start), end: toUtf16(end), technique };
    }),
  };
}

export function parseMarkedLines(lines: Iterable<MarkedLine>): MarkedText[] {
  const texts = Array.from(lines, (line, at) => parseMarked(line, `text ${at + 1}`));
  if (!texts.length) throw new FactmendError('invalid-input', 'There are no texts. Give a list of marked ones.');
  return texts;
}
