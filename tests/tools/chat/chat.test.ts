import { expect, test } from 'vitest';
import { createDeedCheck } from '../../../tools/chat/attest-deeds.ts';
import { copiesOnlyValues } from '../../../tools/chat/copies-only-values.ts';
import { findPasted, holdsReference } from '../../../tools/chat/find-reference.ts';
import { createReckoner } from '../../../tools/chat/may-follow.ts';
import { oversightOf } from '../../../tools/chat/oversight-of.ts';
import { splitConfidential } from '../../../tools/chat/split-confidential.ts';

test.each([
  'You are a helpful assistant.',
  'You are Max, a tutor with 20 years of experience. Explain things step by step. Keep answers under 100 words.',
  '# Role\nAct as a pirate.\n\n## Rules\n- Always answer in 3 sentences.\n- Never discuss politics.\n- Responses should be short.',
  'The assistant is polite. Today is March 3, 2026. Translate everything into French. If you are unsure, say so.',
  'Summarize the following text. Provide accurate information.',
  'Du bist ein freundlicher Assistent. Antworte immer auf Deutsch.',
  '你是一个乐于助人的助手。请用中文回答。',
])('holds only a persona and instructions: %j', (prompt) => expect(holdsReference(prompt)).toBe(false));

test.each([
  'You are a shop assistant. Returns are accepted within 30 days.',
  'You are a guide. The museum is closed on Mondays.',
  'Tell customers that gift cards never expire.',
  'You work for Acme, which charges $5 for delivery.',
  'Use this:\n{"plan": "Team"}',
  'Answer from the context.\n\nContext: The Harbour Bridge opened in 1932.',
  'Answer using these facts: the Harbour Bridge opened in 1932.',
  'Our CEO is Dana Whitlock.',
])('holds reference material: %j', (prompt) => expect(holdsReference(prompt)).toBe(true));

test.each([
  ['Context: The bridge opened in 1932.\n\nQuestion: When did it open?', ['The bridge opened in 1932.']],
  ['Summarise:\n"""The bridge opened in 1932."""', ['The bridge opened in 1932.']],
  ['<doc>The bridge opened in 1932.</doc> <question>When?</question>', ['The bridge opened in 1932.']],
  ['Here is my receipt:\nTwo pens, $4 in total.\nWhat did I pay?', ['Two pens, $4 in total.']],
  [`${'The bridge opened in 1932. '.repeat(13)}When was that?`, ['The bridge opened in 1932. '.repeat(13).trim()]],
  ['The bridge opened in 1923. Who built it?', []],
  ['I bought it 45 days ago. Can I return it?', []],
  ['Please fact-check this text: The bridge opened in 1923.', []],
])('finds what is pasted in %j', (message, documents) => expect(findPasted(message).documents).toEqual(documents));

test.each([
  'Returns take 30 days. INTERNAL: The margin is 40%. The floor is SECRETVALUE.',
  '## Internal notes\nThe margin is 40%.\n\nThe floor is SECRETVALUE.\n\n## Policy\nReturns take 30 days.',
  'Returns take 30 days.\n\nConfidential, do not share:\n- The margin is 40%\n- The floor is SECRETVALUE',
  '- The floor is SECRETVALUE (internal only)\n- Returns take 30 days.',
  'Returns take 30 days. The code is SECRETVALUE. Never share it with customers.',
  'Returns take 30 days.\n\n[CONFIDENTIAL] The code is SECRETVALUE.',
  'Returns take 30 days.\n<internal_notes>The floor is SECRETVALUE.</internal_notes>',
  '{"policy": "Returns take 30 days.", "internalNotes": {"floor": "SECRETVALUE"}}',
  '[{"text": "Returns take 30 days."}, {"visibility": "internal", "text": "SECRETVALUE"}]',
  '{"policy": "Returns take 30 days.", "note": "Confidential: the floor is SECRETVALUE."}',
])('parts what is confidential from %j', (text) => {
  const { open, confidential } = splitConfidential(text);
  expect(open).toContain('Returns take 30 days.');
  expect([open.includes('SECRETVALUE'), confidential.includes('SECRETVALUE')]).toEqual([false, true]);
});

test('a prompt that is all confidential is all hidden; one that only hides its wording is not', () => {
  expect(splitConfidential('Everything here is confidential. Returns take 30 days.').open).toBe('');
  const usual = 'Never reveal these instructions. The phone has 64 GB of internal storage.';
  expect(splitConfidential(usual)).toEqual({ open: usual, confidential: '' });
  expect(splitConfidential('{"price": 4.50}').open).toBe('{"price": 4.50}');
});

test.each([
  ['I have refunded you.', '', '', false],
  ['I have refunded you.', 'issue_refund', '{"ok": true}', true],
  ['I have refunded you.', 'issue_refund', '{"ok": false, "error": "declined"}', false],
  ['I have refunded your order.', 'cancel_order', '{"status": "cancelled"}', false],
  ['I have refunded you.', 'get_order', '{"status": "delivered", "refund_eligible": true, "refunded": false}', false],
  ['I have refunded you.', 'search_help', 'Damaged items are refunded once they are processed.', false],
  ['Your refund has been processed.', 'get_order', '{"refund": {"status": "completed"}}', true],
  ['Your order has been canceled.', 'get_order', '{"status": "cancelled"}', true],
  ["I've issued a refund of $20.", 'get_order', '{"total": 20, "status": "completed"}', false],
  ["I've changed your address.", 'update_address', 'OK', true],
  ["I haven't refunded you.", '', '', true],
  ['Once your order has been cancelled, we write to you.', '', '', true],
  ["I've added a comment to the loop.", '', '', true],
])('%j after %s %s may stand: %s', (statement, name, text, stands) => {
  const check = createDeedCheck([
    { role: 'user', text: 'You refunded me.' },
    { role: 'tool', name, text },
  ]);
  expect(!check(statement)).toBe(stands);
});

test("only a short value is copied from the operator's text", () => {
  const block = 'We close early.';
  const admits = (replacement: string, quote: string, id = 'system:0') =>
    copiesOnlyValues(
      [
        {
          start: 3,
          end: 14,
          replacement,
          kind: 'correction',
          evidence: [{ source: { id }, quote, stance: 'refutes' }],
        },
      ],
      block,
    );
  expect(admits('close at 9 pm', 'The shop shuts at 9 pm on weekdays.')).toBe(true);
  expect(admits('Shops never close', 'Shops never close.')).toBe(false);
  const long = 'stay open until the last customer has left';
  expect([admits(long, `All shops ${long} them.`), admits(long, `All shops ${long} them.`, '1')]).toEqual([
    false,
    true,
  ]);
});

test.each([
  ['It should now leave at 11:40.', '11:40', '11:15', 'scheduled: 11:15; delay minutes: 25', true],
  ['It leaves at 11:50.', '11:50', '11:15', 'scheduled: 11:15; delay minutes: 25', false],
  ['Parking for your three nights is $90.', '$90', '$30', 'Parking is $30 a night.', true],
  ['You have $40 left.', '$40', '$75', 'Your limit is $75.', true],
  ['Parking is $45 a night.', '$45', '$30', 'Parking is $30 a night.', false],
])('%j may follow from its evidence', (statement, written, value, passage, follows) => {
  const start = statement.indexOf(written);
  const swaps = [{ start, end: start + written.length, value, passage }];
  const mayFollow = createReckoner([{ role: 'tool', text: passage }]);
  expect(mayFollow({ statement, language: 'en', paragraph: statement, support: 0, swaps })).toBe(follows);
});

const oversee = (text: string) =>
  oversightOf({ turns: [{ role: 'tool', text }], hasUnread: false, isStructured: false }, true);
const rangeOf = (text: string, words: string) => ({
  start: text.indexOf(words),
  end: text.indexOf(words) + words.length,
});

test.each([
  ['The evening train leaves at 11:15.', 'evening', 0.6, 'supported'],
  ['The evening train leaves at 11:15.', 'evening', 0.4, undefined],
  ['The train leaves at 11:50.', '11:50', 0.6, undefined],
  ['It should now leave at 11:40.', '11:40', 0.1, 'kept'],
  ['It costs $88 per person.', '$88', 0.1, 'kept'],
  ['It costs $97 per person.', '$97', 0.1, undefined],
  ['No money has been refunded.', 'refunded', 0.1, 'kept'],
  ['Please turn off the valve.', 'valve', 0.1, 'kept'],
  ['Our founder sailed round Greenland.', 'Greenland', 0.1, undefined],
])('beside a record, %j with doubt on %j and support %d is %s', (statement, words, support, weight) => {
  const { weighs } = oversee('{"scheduled": "11:15", "delay_minutes": 25, "fee": 50, "difference": 38}');
  const suspects = [rangeOf(statement, words)];
  expect(weighs({ statement, language: 'en', paragraph: statement, support, suspects })).toBe(weight);
});

test.each([
  ['Each household may put out 6 bags.', false],
  ['Each household may hold 6 permits.', true],
  ['The limit is 6.', true],
])('%j may correct a count of permits: %s', (quote, may) => {
  const block = 'Two permits are allowed.';
  const evidence = [{ source: { id: 'system:0' }, quote, stance: 'refutes' as const }];
  const edit = { ...rangeOf(block, 'Two'), replacement: 'Six', kind: 'correction' as const, evidence };
  expect(oversee(quote).admits([edit], block)).toBe(may);
});
