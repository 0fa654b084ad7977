import type { Range, Replacement } from '../../domain/text.ts';
import { AUXILIARY } from '../text/sentence-shape.ts';
import { withCaseOf } from '../text/with-case-of.ts';

/** A "Yes" or "No" that opens a text, and the edits that turn it round. */
export interface Reply extends Range {
  word: string;
  opposite: string;
  edits: Replacement[];
  /** Whether its sentence says no more, or only "it is" or "you can't". */
  isBare: boolean;
}

const OPPOSITES: Record<string, string[]> = {
  en: ['yes no', 'yep nope', 'yeah no'],
  ru: ['да нет'],
  de: ['ja nein'],
  fr: ['oui non'],
  es: ['sí no'],
  zh: ['是的 不是', '可以 不可以', '可以 不能'],
};
const OPENING = /^([^\p{L}\p{N}]*)(\p{L}+)(?=[*_]*\s?(?:[,.!:;，。！—–]|- |$))/u;
const ECHO = new RegExp(
  `^([*_]*[,:;—– -]+[*_]*(?:it|he|she|they|you|we|there) )(${AUXILIARY}|ca|wo)(n['’]t| ?not)?(?=[*_]*(?:[.!]|$))`,
  'i',
);
const STEMS: Record<string, string> = { ca: 'can', wo: 'will' };

export function findReply(text: string, language: string): Reply | undefined {
  const [opening = '', before = '', word = ''] = OPENING.exec(text) ?? [];
  const pair = OPPOSITES[language]?.map((both) => both.split(' ')).find((both) => both.includes(word.toLowerCase()));
  if (!pair) return undefined;
  const wasYes = pair[0] === word.toLowerCase();
  const opposite = withCaseOf(word, pair[Number(wasYes)] ?? '');
  const range = { start: before.length, end: opening.length };
  const edits = [{ ...range, replacement: opposite }];

  const rest = text.slice(range.end);
  const [echo, subject = '', verb = ''] = ECHO.exec(rest) ?? [];
  if (echo) {
    const replacement = wasYes ? `${verb}${verb === 'can' ? '' : ' '}not` : (STEMS[verb] ?? verb);
    edits.push({ start: range.end + subject.length, end: range.end + echo.length, replacement });
  }
  return { ...range, word, opposite, edits, isBare: Boolean(echo) || /^[*_]*\s?(?:[.!。！]|$)/.test(rest) };
}
