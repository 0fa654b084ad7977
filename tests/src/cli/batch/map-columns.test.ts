import { expect, test } from 'vitest';
import { mapColumns, parseMapping } from '../../../../src/cli/batch/map-columns.ts';

const map = (row: Record<string, unknown>, ...pairs: string[]) => mapColumns(row, parseMapping(pairs));

test('renames columns, keeps request fields and drops the rest', () => {
  const row = { response: 'A.', evidence: 'B.', question: 'Q?', label: 1, text: 'other' };
  expect(map(row, 'text=response', 'sources=evidence')).toEqual({ text: 'A.', sources: ['B.'], question: 'Q?' });
});

test('joins several columns as sources, and follows dots', () => {
  const row = { info: { passages: ['A.', 'B.'] }, 'a.b': 'C.' };
  expect(map(row, 'sources=info.passages', 'sources=a.b')).toEqual({ sources: ['A.', 'B.', 'C.'] });
});

test('makes JSON text of a record, but never of one that is marked private', () => {
  const [record, source, secret] = [{ stars: 4 }, { text: 'A.', title: 'T' }, { text: 'B.', private: true, rank: 1 }];
  expect(map({ c: record }, 'sources=c').sources).toEqual([JSON.stringify(record, null, 1)]);
  expect(map({ c: [source, secret] }, 'sources=c').sources).toEqual([source, secret]);
});

test('refuses a column that is missing or null, and a field that does not exist', () => {
  expect(() => map({ a: 1 }, 'sources=c')).toThrow(/"c" is missing \(this line has a\)/);
  expect(() => map({ c: null }, 'sources=c')).toThrow(/"c" is null/);
  expect(() => map({}, 'response=text')).toThrow(/FIELD=COLUMN/);
  expect(() => map({}, 'text=a', 'text=b')).toThrow(/twice/);
});
