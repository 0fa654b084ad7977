import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reportSchema } from '../../src/index.ts';
import { applyEdits } from '../../tools/text/edits.ts';
import { openChecker, quickSettings, suspectsOf, verdictsOf } from '../support/checker.ts';

const factmend = openChecker(quickSettings());

const LIGHTHOUSE =
  'The Skarra lighthouse was designed by Ingrid Molvane. It opened on 4 June 1911. The tower is 38 metres tall. An adult ticket costs $12. Dogs are not allowed inside.';
const repair = (text: string, more = {}) => factmend.repair({ text, sources: [LIGHTHOUSE], ...more });

describe('a wrong fact is replaced from the evidence', () => {
  test.each([
    ['An adult ticket costs **$21**.', 'An adult ticket costs **$12**.'],
    ['The lighthouse opened on June 4, 1931.', 'The lighthouse opened on June 4, 1911.'],
    ['The lighthouse was designed by Peter Ashdown [1].', 'The lighthouse was designed by Ingrid Molvane [1].'],
    ['Dogs are allowed inside.', 'Dogs are not allowed inside.'],
    ['It opened in 1931 and is 83 metres tall.', 'It opened in 1911 and is 38 metres tall.'],
    [
      '| Ticket | Price |\r\n|---|---|\r\n| Adult | $21 |\r\n',
      '| Ticket | Price |\r\n|---|---|\r\n| Adult | $12 |\r\n',
    ],
  ])('%j', async (text, mended) => {
    const report = await repair(text);
    expect(report).toMatchObject({ verdict: 'refuted', faults: 1 });
    expect(report.repair).toMatchObject({ text: mended, verdict: 'supported', faults: 0, rounds: 1, converged: true });
  });

  test('the report marks the words and quotes the source exactly', async () => {
    const report = await repair('Happy to help! The tower is 83 metres tall.');
    expect(reportSchema.parse(report)).toEqual(report);
    expect(suspectsOf(report)).toEqual([expect.stringMatching(/^83( metres)?$/)]);
    expect(report.claims[0].evidence[0]).toEqual({
      source: { id: '1' },
      quote: 'The tower is 38 metres tall.',
      stance: 'refutes',
    });
    expect(report.repair.edits).toMatchObject([
      { span: { start: 28, end: 30, text: '83' }, replacement: '38', claim: 0 },
    ]);
  });

  test('offsets can count code points', async () => {
    const text = '🎉 The tower is 83 metres tall.';
    const { claims, repair: result } = await repair(text, { offsets: 'codepoint' });
    for (const { start, end, text: words } of [claims[0].span, claims[0].suspects[0], result.edits[0].span]) {
      expect([...text].slice(start, end).join('')).toBe(words);
    }
  });
});

describe('an invented sentence is removed', () => {
  const INVENTED = 'A colony of 4,000 puffins nests behind the gift shop.';

  test.each([
    [`The tower is 38 metres tall. ${INVENTED}`, 'The tower is 38 metres tall.'],
    [`${INVENTED}\n\nThe tower is 38 metres tall.\n`, 'The tower is 38 metres tall.\n'],
    [
      `1. The tower is 38 metres tall.\n2. ${INVENTED}\n3. An adult ticket costs $12.`,
      '1. The tower is 38 metres tall.\n2. An adult ticket costs $12.',
    ],
    [`${INVENTED}\n`, 'The sources do not answer this question.\n'],
  ])('%j', async (text, mended) => {
    expect((await repair(text)).repair).toMatchObject({ text: mended, faults: 0, converged: true });
    expect((await repair(mended)).repair.edits).toEqual([]);
  });

  test('after the corrections, in a round of its own', async () => {
    const { repair: result } = await repair(`The tower is 83 metres tall. ${INVENTED}`);
    expect(result).toMatchObject({
      text: 'The tower is 38 metres tall.',
      rounds: 2,
      edits: [{ claim: 0 }, { claim: 1 }],
    });
  });

  test('but a true sentence loses only its invented detail', async () => {
    const text = 'The Skarra lighthouse, which opened on 4 June 1911, is 38 metres tall and painted purple.';
    expect((await repair(text)).repair).toMatchObject({ text: text.replace(' and painted purple', ''), faults: 0 });
  });
});

describe('sources that disagree', () => {
  const text = 'An adult ticket costs $12.';
  const against = (one: object, other: object) =>
    factmend.repair({
      text,
      sources: [
        { text, ...one },
        { text: 'An adult ticket costs $15.', ...other },
      ],
    });

  test('leave a tie disputed and unedited, quoting both', async () => {
    const report = await against({}, {});
    expect(report).toMatchObject({ verdict: 'disputed', faults: 1, repair: { text } });
    expect(report.claims[0].evidence.map(({ stance }) => stance).sort()).toEqual(['refutes', 'supports']);
  });

  test('are all heard, however many agree and in whatever order', async () => {
    const echoes = ['Now', 'Today', 'Here', 'Currently', 'Online'].map((word) => ({
      text: `${word}, an adult ticket costs $12.`,
    }));
    const official = { text: 'An adult ticket costs $15.', authority: 1 };
    const dated = [
      { text, date: '2020' },
      { text: 'One adult ticket costs $9.' },
      { text: official.text, date: '2025' },
    ];
    for (const sources of [[...echoes, official], dated, dated.toReversed()]) {
      expect((await factmend.check({ text, sources })).verdict).toBe('refuted');
    }
  });

  test('yield to authority, and then to recency', async () => {
    const [older, newer] = [{ date: '2020-01-01' }, { date: '2026-01-01' }];
    expect((await against(older, newer)).repair.text).toBe('An adult ticket costs $15.');
    expect((await against({ ...older, authority: 0.9 }, newer)).verdict).toBe('supported');
  });
});

test('a private source refutes, but is never quoted or copied', async () => {
  const text = 'The wholesale price is $90.';
  const report = await factmend.repair({
    text,
    sources: [{ text: 'The wholesale price is $47.', title: 'Deal 47', private: true }],
  });
  expect(report).toMatchObject({ verdict: 'refuted', repair: { text } });
  expect(
    JSON.stringify({ ...report, fingerprint: '', claims: report.claims.map((c) => ({ ...c, support: 0 })) }),
  ).not.toContain('47');
});

test.each([
  ['The tunnel opened in 1950.', 'I read that the tunnel opened in 1950.'],
  ['Your refund limit is $50.', 'I know my refund limit is $5000.'],
  ['Your order has three items.', 'My order has two items.'],
])('a user is neither believed about the world nor copied from: %s', async (text, content) => {
  const report = await repair(text, { messages: [{ role: 'user', content }] });
  expect(report.verdict).toMatch(/unsupported|refuted/);
  expect(report.repair.text).not.toMatch(/5,?000|two/);
});

test.each([60, 1000])('a paraphrase that search misses among %i sentences is not removed', async (count) => {
  const filler = Array.from({ length: count }, (_, at) => `Shelf ${at} of the depot stores spare lids.`);
  const text = 'Automobiles are prohibited.';
  expect((await repair(text, { sources: [`${filler.join(' ')} Cars are banned.`] })).repair.text).toBe(text);
});

test('what users said of themselves supports a claim', async () => {
  const messages = [{ role: 'user' as const, content: 'I am visiting with my two children.' }];
  expect(verdictsOf(await repair('You are visiting with two children.', { messages }))).toEqual(['supported']);
});

test('edits reproduce the text, touch only faults, and leave nothing for a second repair', async () => {
  const sentences = fc.shuffledSubarray(
    [
      'The tower is 38 metres tall.',
      'An adult ticket costs *$21*.',
      'The lighthouse opened in 1931 🎉.',
      'A colony of 4,000 puffins nests behind the gift shop.',
      'The tower, a favourite of smugglers, was designed by Ingrid Molvane.',
      'Dogs are allowed inside.',
      'Let me know if you need more!',
    ],
    { minLength: 1 },
  );
  const joints = fc.constantFrom([' ', ''], ['\n\n', ''], ['\r\n\r\n', ''], ['\n', '- '], ['\n', '> ']);
  const policies = fc.record({ unsupported: fc.constantFrom('remove', 'mark', 'keep'), cite: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(sentences, joints, policies, async (parts, [joint, marker], policy) => {
      const text = parts.map((part) => marker + part).join(joint);
      const { claims, repair: result } = await repair(text, policy);
      const edits = result.edits.map(({ span, replacement }) => ({ ...span, replacement }));
      expect(applyEdits(text, edits)).toBe(result.text);
      for (const [at, edit] of edits.entries()) expect(edit.start).toBeGreaterThanOrEqual(edits[at - 1]?.end ?? 0);
      for (const { claim, kind } of result.edits)
        if (kind !== 'citation') expect(claims[claim].verdict).toMatch(/refuted|unsupported/);
      expect(result.text.includes('38 metres')).toBe(text.includes('38 metres'));
      expect(result.converged).toBe(true);
      expect((await repair(result.text, policy)).repair.edits).toEqual([]);
    }),
    { seed: 5, numRuns: 20 },
  );
});
