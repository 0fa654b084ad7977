import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readClues } from '../../../../tools/evidence/wikipedia/read-clues.ts';

function sendable(statement: string, topics: string[] = [], language = 'en'): string[] {
  const { subjects, names, keywords, questionKeywords } = readClues({
    statement,
    question: statement,
    topics,
    language,
  });
  return [...subjects.flat(), ...names, ...keywords, ...questionKeywords];
}

it.each([
  ['Ask Ilse.Brandt@Mailbox.test about it', /ilse|brandt|mailbox/i],
  ['Ring Brandt 020 7946 0958', /\d/],
  ['Pay with Visa 4111-1111-1111-1111', /\d/],
  ['Pay into GB82 WEST 1234 5698 7654 32', /\d|west/i],
  ['Use Account AB1234567', /\d/],
  ['Use AKIAQQQQZZZZEXAMPLEX or sk-Abc123Def456Ghi', /akia|abc|def/i],
  ['Use ghp_Wombat or Wom8at!Zz', /wom/i],
  ['The password for the router is Wombat', /wombat/i],
  ['Use token: Wombat and PIN 1984', /wombat|1984/i],
  ['Open https://Intranet.test/Payroll', /intranet|payroll/i],
])('keeps the private part of %j to itself', (text, secret) => {
  const words = sendable(`${text} in Kestrany.`).join(' ');
  expect(words).toContain('Kestrany');
  expect(words).not.toMatch(secret);
});

it('keeps the Chinese words round an address', () => {
  const words = sendable('北京的邮箱是ilse@mailbox.test，电话13800138000。', [], 'zh').join(' ');
  expect(words).toContain('北京');
  expect(words).not.toMatch(/[a-z\d]/i);
});

it.each(['Apollo 11', 'The Hague', '1926 Halvern Games', 'Texas A&M', 'Paris, Texas'])(
  'tries %j as a title',
  (title) => {
    expect(sendable(`They wrote about ${title} at length.`)).toContain(title);
  },
);

it('gives a few short, plain clues for any text', () => {
  const text = fc.oneof(fc.string({ size: 'large' }), fc.string({ unit: 'binary' }), fc.lorem({ maxCount: 400 }));
  fc.assert(
    fc.property(text, fc.array(text), (statement, topics) => {
      const { subjects } = readClues({ statement, topics, language: 'en' });
      expect(subjects.length).toBeLessThanOrEqual(12);
      for (const title of subjects.flat()) expect(title).toMatch(/^[^|#:%<>[\]{}\p{Cc}]{1,60}$/u);
    }),
    { seed: 3, numRuns: 100 },
  );
});
