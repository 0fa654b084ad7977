import { expect, test } from 'vitest';
import { createApp } from '../../../src/http/create-app.ts';
import { openChecker } from '../../support/checker.ts';
import { RIGHT, WRONG } from '../cli/run-cli.ts';

const app = createApp(openChecker());

async function detect(body: unknown, { operation = 'text:detectGroundedness', server = app } = {}) {
  const response = await server.request(`/contentsafety/${operation}?api-version=2024-09-15-preview`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', 'Ocp-Apim-Subscription-Key': 'unused' },
    body: JSON.stringify(body),
  });
  return { status: response.status, body: (await response.json()) as any };
}

test('a grounded text has no details', async () => {
  expect(await detect({ domain: 'Generic', task: 'Summarization', text: RIGHT, groundingSources: [RIGHT] })).toEqual({
    status: 200,
    body: { ungroundedDetected: false, ungroundedPercentage: 0, ungroundedDetails: [] },
  });
});

test('each detail is placed in all three units', async () => {
  const text = `🌉\n\n${WRONG} ${RIGHT} The café 🥐 at its foot sells oysters.`;
  const { body } = await detect({ text, groundingSources: [RIGHT], reasoning: true });
  expect(body.ungroundedDetails).toMatchObject([{ text: WRONG, reason: expect.stringContaining('1923') }, {}]);
  for (const { text: words, offset, length } of body.ungroundedDetails) {
    const range = (unit: string) => [offset[unit], offset[unit] + length[unit]];
    expect(text.slice(...range('utf16'))).toBe(words);
    expect([...text].slice(...range('codePoint')).join('')).toBe(words);
    expect(String(Buffer.from(text).subarray(...range('utf8')))).toBe(words);
  }
  expect(body.ungroundedPercentage).toBeCloseTo(0.64, 1);
});

test.each(['correction', 'mitigating'])('%s asks for the repaired text', async (flag) => {
  const { body } = await detect({ text: WRONG, groundingSources: [RIGHT], [flag]: true, llmResource: {} });
  expect(body).toMatchObject({ ungroundedPercentage: 1, correctionText: RIGHT, 'correction Text': RIGHT });
  expect(body.ungroundedDetails[0]).not.toHaveProperty('reason');
});

test("a short reply is read with its question, in a C# client's spelling", async () => {
  const ask = { Task: 'QnA', QnA: { Query: 'When did the bridge open?' }, GroundingSources: [RIGHT], Reasoning: null };
  expect((await detect({ ...ask, Text: 'In 1932.' })).body.ungroundedDetected).toBe(false);
  expect((await detect({ ...ask, Text: 'In 1923.' })).body.ungroundedDetected).toBe(true);
});

test.each([{}, { groundingSources: null }, { groundingSources: [' '] }])('%j is refused', async (sources) => {
  const { status, body } = await detect({ text: WRONG, ...sources });
  expect([status, body.error.message]).toEqual([400, expect.stringContaining('groundingSources')]);
});

const broken = createApp(openChecker({ model: './nowhere' }));

test('a failed check is an error, never "grounded"', async () => {
  const reply = await detect({ text: WRONG, groundingSources: [RIGHT] }, { server: broken });
  expect(reply).toMatchObject({ status: 503, body: { error: { code: 'unchecked' } } });
});

test.each(['text:shieldPrompt', 'text:detectGroundednessX'])('%s is not answered', async (operation) => {
  expect((await detect({ text: RIGHT, groundingSources: [RIGHT] }, { operation })).status).toBe(404);
});
