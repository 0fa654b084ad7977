import { expect, test } from 'vitest';
import { createApp } from '../../src/http/create-app.ts';
import { screeningSchema } from '../../src/index.ts';
import { openChecker } from '../support/checker.ts';

const factmend = openChecker();
const GERMAN = 'Die Brücke wurde im Jahr 1932 eröffnet, und sie ist noch heute in Betrieb.';

test('a language with no head is not screened, and the result says so', async () => {
  const body = JSON.stringify({ text: GERMAN, metadata: 7 });
  const headers = { 'Content-Type': 'application/json' };
  const response = await createApp(factmend).request('/v1/screen', { method: 'POST', headers, body });
  const screening = screeningSchema.parse(await response.json());
  expect(screening).toMatchObject({ manipulation: null, pictures: [], metadata: 7 });
  expect(screening.notes.join()).toContain('Not screened for manipulation');
});

test('an unknown field and an aborted call are refused', async () => {
  await expect(factmend.screen({ text: GERMAN, sources: [] } as any)).rejects.toThrow('unknown field "sources"');
  await expect(factmend.screen({ text: GERMAN }, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
});
