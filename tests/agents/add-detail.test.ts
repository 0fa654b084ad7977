import { expect, test } from 'vitest';
import { openChecker } from '../support/checker.ts';

const factmend = openChecker();
const NOTES = 'Work began in 1923. The Orlow Bridge opened in 1932. It carries two railway lines.';

test('detail sets each quote among its neighbours, scores it alone, and changes nothing else', async () => {
  const request = { text: 'The Orlow Bridge opened in 1941.', sources: [NOTES] };
  const detailed = await factmend.check({ ...request, detail: true });
  const [{ context, scores }] = detailed.claims[0].evidence;
  expect(context).toEqual({ before: 'Work began in 1923.', after: expect.stringContaining('two railway lines') });
  expect(scores.refutes).toBeGreaterThan(0.8);
  expect(scores.supports + scores.refutes + scores.neutral).toBeCloseTo(1);
  const stripped = JSON.stringify(detailed, (key, value) => (/^(context|scores)$/.test(key) ? undefined : value));
  expect(JSON.parse(stripped)).toEqual(await factmend.check(request));
});

test('detail shows nothing of a private source', async () => {
  const sources = [{ text: NOTES, private: true }];
  const { claims } = await factmend.check({ text: 'The Orlow Bridge opened in 1941.', sources, detail: true });
  expect(claims[0].evidence[0]).toEqual({ source: { id: '1' }, quote: '', stance: 'refutes' });
});

test('a part with what precedes it gets the claims that it has in the whole', async () => {
  const [preceding, text] = ['# Bridges\n\nThe Orlow Bridge is painted grey.', '\n\nIt opened in 1941.'];
  const whole = await factmend.check({ text: preceding + text, sources: [NOTES] });
  const part = await factmend.check({ text, preceding, sources: [NOTES] });
  const { statement, support, evidence } = whole.claims[1];
  expect(statement).toBe('The Orlow Bridge opened in 1941.');
  expect(part.claims).toMatchObject([{ statement, support, evidence, verdict: 'refuted', span: { start: 2 } }]);
});
