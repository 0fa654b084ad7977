import type { Claim, Report } from '../../../../domain/report.ts';

export const spanIn = (text: string, words: string) => {
  const start = text.indexOf(words);
  return { start, end: start + words.length, text: words };
};

type Found = [sentence: string, verdict: Claim['verdict'], support: number, ...suspects: string[]];

/** A report on `text` with these claims, the worst first, and with a repair that makes these replacements. */
export function reportOn(text: string, found: Found[], replacements: Record<string, string> = {}): Report {
  const claims = found.map(([statement, verdict, support, ...suspects]) => {
    const spans = { span: spanIn(text, statement), suspects: suspects.map((words) => spanIn(text, words)) };
    return { statement, verdict, support, ...spans, reason: '', evidence: [] };
  });
  const changes = Object.entries(replacements);
  const repair = {
    text: changes.reduce((mended, [words, replacement]) => mended.replace(words, replacement), text),
    edits: changes.map(([words, replacement]) => ({ span: spanIn(text, words), replacement, claim: 0 })),
    verdict: 'supported' as const,
    faults: 0,
    rounds: 1,
    converged: true,
  };
  const verdict = claims[0]?.verdict ?? 'no-claims';
  return { verdict, score: null, faults: 0, claims, manipulation: null, fingerprint: '', repair };
}
