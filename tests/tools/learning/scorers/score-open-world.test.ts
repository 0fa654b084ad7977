import { expect, test } from 'vitest';
import { markClaim, scoreClaims } from '../../../../tools/learning/scorers/score-claims.ts';
import { markDraft } from '../../../../tools/learning/scorers/score-drafts.ts';

test('only the opposite verdict is confidently wrong, and a failed check is not right', () => {
  const marks = ['supported', 'refuted', 'unsupported', undefined].map((verdict, at) => ({
    group: String(at),
    ...markClaim({ label: 'supported' } as any, verdict && ({ verdict, claims: [] } as any)),
  }));
  expect(scoreClaims(marks).metrics).toMatchObject({ right: { value: 0.25 }, confidentlyWrong: { value: 0.25 } });
});

test('evidence is recalled when a whole gold set is quoted', () => {
  const recalled = (gold: string[][]) =>
    markClaim({ gold } as any, { claims: [{ evidence: [{ quote: 'Orlow (1932) is a bridge.' }] }] } as any).recalled;
  expect(recalled([['It is red.'], ['Orlow ( 1932 ) is a bridge .']])).toBe(true);
  expect(recalled([['Orlow (1932) is a bridge.', 'It is red.']])).toBe(false);
  expect(recalled([])).toBeNull();
});

test('an edit is false unless it puts a right answer where an error stood', () => {
  const text = 'It meets the Red Sea. She was 31. It is cold.';
  const span = (part: string) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length, text: part });
  const errors = [
    { wrong: 'Red Sea', right: ['Black Sea'] },
    { wrong: '31', right: ['24'] },
  ];
  const claims = [
    ['It meets the Red Sea.', 'Red'],
    ['She was 31.', 'She'],
    ['It is cold.', 'cold'],
  ].map(([whole, suspect]) => ({ verdict: 'refuted', span: span(whole), suspects: [span(suspect)] }));
  const edits = Object.entries({ Red: 'Black', ' 31': ' 240', cold: 'warm' }).map(([part, replacement]) => ({
    span: span(part),
    replacement,
  }));
  expect(markDraft({ id: 'a', request: { text }, errors }, { claims, repair: { edits } } as any)).toMatchObject({
    found: 1,
    mended: 1,
    falseRefutations: 1,
    falseEdits: 2,
  });
});
