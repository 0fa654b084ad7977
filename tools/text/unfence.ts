import type { Range } from '../../domain/text.ts';

const OPENER = /^\s*(`{3,}|~{3,}) ?(?:markdown|md|text|txt|plaintext)[ \t]*\r?\n/i;

/** What lies inside a Markdown or text fence that wraps the whole answer; without one, all of the answer. */
export function unfence(text: string): Range {
  const whole = { start: 0, end: text.length };
  const [opener, fence] = OPENER.exec(text) ?? [];
  if (!opener) return whole;
  const start = opener.length;
  // Models nest code in such a fence without lengthening it, so a fence line that names a language opens a level.
  let depth = 1;
  for (const { 0: line, 1: info, index } of text
    .slice(start)
    .matchAll(new RegExp(`(?:^|\\r?\\n) {0,3}${fence}(.*)`, 'g'))) {
    depth += /\w/.test(info ?? '') ? 1 : -1;
    if (!depth) return text.slice(start + index + line.length).trim() ? whole : { start, end: start + index };
  }
  return { start, end: text.length };
}
