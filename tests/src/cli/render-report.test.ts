import { expect, test } from 'vitest';
import type { Claim, Report } from '../../../domain/report.ts';
import { renderFindings } from '../../../src/cli/render-report.ts';
import { toJson } from '../../../src/cli/terminal.ts';

function render(text: string, claims: Partial<Claim>[]): string {
  const span = { start: 0, end: text.length, text };
  const base: Claim = { statement: text, span, verdict: 'refuted', support: 0, suspects: [], reason: '', evidence: [] };
  const report = { claims: claims.map((claim) => ({ ...base, ...claim })) } as Report;
  return renderFindings('a.md', text, report, { paint: (_, plain) => plain, width: 80 });
}

test('gives a reason that many unchecked claims share once', () => {
  const unchecked = { verdict: 'unchecked', reason: 'The wiki is down.' } as const;
  expect(render('Hi.', [unchecked, { verdict: 'supported' }, unchecked, unchecked])).toBe(
    'a.md:1:1: unchecked: The wiki is down.\n 1 | Hi.\n   | ^^^\n   = and 2 more claims, for the same reason\n\n',
  );
});

test('spells out control characters, wherever they come from', () => {
  const text = 'a\x1b]0;title\x07\x9b\u202eb';
  const evidence = [{ source: { id: text, url: text }, quote: text, stance: 'refutes' as const }];
  for (const output of [render(text, [{ reason: text, evidence }]), toJson(text)]) {
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse(toJson(text))).toBe(text);
});

test('shows what became of each argument, even for a claim that stands', () => {
  const by = (argument: number, defeaters = []) => ({ argument, kind: 'proper', preference: 'authority', defeaters });
  const argued = [
    { source: { id: 'manual' }, quote: 'Yes.', stance: 'supports', status: 'undefeated', copies: 0 },
    { source: { id: 'memo' }, quote: '', stance: 'refutes', status: 'defeated', copies: 0 },
    { source: { id: 'forum' }, quote: 'Sure.', stance: 'supports', status: 'reinstated', copies: 2 },
  ];
  const tree = [[], [by(0)], [by(1, [by(0)])]].map((defeaters, argument) => ({ argument, defeaters }));
  const claim: any = { verdict: 'supported', evidence: argued.slice(0, 1), argumentation: { arguments: argued, tree } };
  expect(render('Hi.', [claim]).split('\n').slice(3, -2)).toEqual([
    '   = [1] supported by manual: "Yes."',
    '   =     undefeated',
    '   = [2] refuted by memo: (private)',
    '   =     defeated by [1] on authority',
    '   = [3] supported by forum: "Sure."',
    '   =     reinstated by [1]; the same words in 2 more sources',
  ]);
});
