import { type ParseErrorCode, parse, printParseErrorCode, stripComments, visit } from 'jsonc-parser';
import { oversized, unreadable } from './entry.ts';

/** What walks a value recurses, and the smallest value takes some twenty times its bytes in memory. */
export const JSON_LIMITS = { depth: 200, values: 3_000_000 };

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const FENCE = /^\s*```\w*(?=[\r\n])|(?<=[\r\n])```\s*$/g;

/** Refuses, before anything is built, JSON that is too deep or has too many values. */
export function limitJson(text: string): void {
  let [depth, values] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
      continue;
    }
    const opens = code === 0x5b || code === 0x7b;
    if (opens && ++depth > JSON_LIMITS.depth) throw tooDeep();
    if (code === 0x5d || code === 0x7d) depth = Math.max(0, depth - 1);
    if ((opens || code === COMMA) && ++values > JSON_LIMITS.values)
      throw oversized(`The JSON holds over ${JSON_LIMITS.values} values. Split it.`);
  }
}

export const tooDeep = () => oversized(`The JSON is nested over ${JSON_LIMITS.depth} deep. Flatten it.`);

/** JSON as people write it: comments, trailing commas and a code fence round it do no harm. */
export function parseJson(text: string): unknown {
  limitJson(text);
  try {
    // Several times as fast as the parser that forgives.
    return JSON.parse(text);
  } catch {
    return parseLeniently(text.replace(FENCE, ''));
  }
}

function parseLeniently(text: string): unknown {
  function onError(error: ParseErrorCode, offset: number, length: number, line: number, column: number): never {
    const kind = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const cause = kind === 'invalid symbol' ? `${kind} "${text.slice(offset, offset + Math.min(length, 20))}"` : kind;
    const place = /[\r\n]/.test(text) ? `line ${line + 1}, column` : 'column';
    throw unreadable(`Not JSON (${cause} at ${place} ${column + 1}).`);
  }
  // A quotation mark in a comment has hidden what follows it from the first count.
  limitJson(stripComments(text));
  visit(text, { onError }, { allowTrailingComma: true });
  return parse(text);
}
