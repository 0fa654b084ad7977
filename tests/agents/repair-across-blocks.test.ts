import fc from 'fast-check';
import { expect, test } from 'vitest';
import { orchestrate } from '../../agents/orchestrate.ts';
import type { Judge } from '../../domain/judge.ts';
import { findTerms, findWords } from '../../tools/text/words.ts';

const [TOM, BORN, HOWEVER] = ['Tom Baker built the bridge.', 'She was born in 1901.', 'However, the bridge is red.'];
const [MARY, CATS] = ['Mary Jones sells fresh fish daily.', 'She keeps striped cats.'];
const SOURCE = `${TOM} Ann Lee was born in 1901. The bridge is red.`;

/** Supports a statement when the premise has all its terms. */
const judge: Judge = {
  fingerprint: 'scripted',
  async judge({ statement, premise }) {
    const terms = findTerms(premise, 'en');
    const words = findWords(statement, 'en').map(({ start, end, term, content }) => {
      return { start, end, suspicion: content && !terms.has(term) ? 1 : 0 };
    });
    const unsupported = Math.max(...words.map(({ suspicion }) => suspicion));
    return { supported: 1 - unsupported, refuted: 0, unsupported, notAClaim: 0, words };
  },
};

async function repair(text: string) {
  const options = {
    outside: {},
    defaultEvidence: ['sources'],
    preferences: { prefer: [] },
    unsupported: 'remove',
    strictness: 0.7,
    embed: async () => new Float32Array([1]),
    fingerprint: () => 'scripted',
    judgeFor: async () => judge,
  } as unknown as Parameters<typeof orchestrate>[2];
  for await (const event of orchestrate('repair', { text, sources: [SOURCE], language: 'en' }, options))
    if (event.type === 'report' && event.report.repair) return { ...event.report.repair, claims: event.report.claims };
  throw new Error('No report');
}

test.each([
  [
    [TOM, MARY, BORN],
    [TOM, 'Mary Jones was born in 1901.'],
  ],
  [
    [TOM, MARY, HOWEVER],
    [TOM, 'The bridge is red.'],
  ],
  [[TOM, MARY, CATS], [TOM]],
  [
    [TOM, MARY, CATS, BORN],
    [TOM, 'Mary Jones was born in 1901.'],
  ],
])('a paragraph goes only if the one that points back to it can stand alone: %j', async (paragraphs, left) => {
  expect(await repair(paragraphs.join('\n\n'))).toMatchObject({ text: left.join('\n\n'), converged: true });
});

test.each([
  [`${MARY}\n\n${TOM}`, TOM],
  [`${TOM}\n\n${MARY}`, TOM],
  [MARY, 'The sources do not answer this question.'],
])('an answer in a fence is mended inside it: %j', async (body, left) => {
  const fenced = (text: string) => `\`\`\`markdown\n${text}\n\`\`\`\n`;
  const { text, claims } = await repair(fenced(body));
  expect(text).toBe(fenced(left));
  expect(claims.map(({ span }) => fenced(body).slice(span.start, span.end))).toEqual(body.split('\n\n'));
});

test('edits name their own claims, and leave nothing for a second repair', async () => {
  const part = fc.tuple(fc.constantFrom(TOM, BORN, HOWEVER, MARY, CATS), fc.constantFrom(' ', '\n\n'));
  await fc.assert(
    fc.asyncProperty(fc.array(part, { maxLength: 6 }), async (parts) => {
      const { text, edits, claims, converged } = await repair(parts.flat().join(''));
      for (const { claim } of edits) expect(claims[claim]?.verdict).toBe('unsupported');
      if (converged) expect((await repair(text)).text).toBe(text);
    }),
    { seed: 3, numRuns: 60 },
  );
});

test('a sentence as long as the limit is checked', async () => {
  expect((await repair('antidisestablishment '.repeat(9000))).claims).toHaveLength(1);
});
