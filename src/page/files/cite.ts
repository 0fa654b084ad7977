import type { Evidence } from '../../../domain/report.ts';
import type { Replacement } from '../../../domain/text.ts';
import { citeSentence } from '../../../tools/text/annotate-sentence.ts';
import { sliceOf } from '../../../tools/text/ranges.ts';
import type { Finding } from '../review/review.ts';
import { linkOf, nameOfSource } from '../review/verdicts.ts';

const MARK = /\[\^?(\d{1,3})(?:, ?\d{1,3})*\]/g;
const MOST_CITED = 2;

const asText = (name: string) => name.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&|~]/g, '\\$&');

/** A mark after each supported sentence that has none, and their sources at the end, numbered after the draft's own. */
export function citations(text: string, findings: Finding[]): Replacement[] {
  const last = Math.max(0, ...Array.from(text.matchAll(MARK), (match) => Number(match[1])));
  const cited: Evidence['source'][] = [];
  const marks = findings.flatMap((finding) => {
    const { statement, verdict, evidence } = finding.claim;
    const sentence = sliceOf(text, finding);
    const line = text.slice(text.lastIndexOf('\n', finding.start) + 1, finding.start);
    if (verdict !== 'supported' || sentence.match(MARK) || /^#+ /.test(line)) return [];
    const backing = evidence.filter(({ stance, quote }) => stance === 'supports' && quote).slice(0, MOST_CITED);
    const labels = backing.map(({ source }) => {
      const number = cited.findIndex(({ id }) => id === source.id) + 1 || cited.push(source);
      return String(last + number);
    });
    const links = /https?:\/\/\S+$/.test(sentence) ? [{ url: '', range: finding }] : [];
    const read = { kind: 'prose' as const, range: finding, statement, origin: [], topics: [], citations: [], links };
    return citeSentence(text, read, labels) ?? [];
  });
  if (!marks.length) return [];

  const entries = cited.map((source, at) => {
    const link = linkOf(source)?.replace(/[\s<>]/g, encodeURIComponent);
    return `[${last + at + 1}] ${asText(nameOfSource(source))}${link ? `, <${link}>` : ''}`;
  });
  const replacement = `\n\n${['## Sources', ...entries].join('\n\n')}\n`;
  return [...marks, { start: text.trimEnd().length, end: text.length, replacement }];
}
