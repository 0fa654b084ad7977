import { expect, onTestFinished, test } from 'vitest';
import { createApp } from '../../../src/http/create-app.ts';
import { createFactmend } from '../../../src/index.ts';
import { createProject, RIGHT } from '../cli/run-cli.ts';

test('the page is told of each store that holds anything, of each host, and of no key', async () => {
  const turtle = '@prefix : <https://town.example/> . :OrlowBridge :crosses :Orlow .';
  const { path } = createProject({ 'notes.txt': RIGHT, 'town.ttl': turtle });
  const search = { tavilyKey: 'tvly-secret', tavilyUrl: 'http://127.0.0.1:1' };
  const factmend = createFactmend({ home: path('home'), wikipediaUrl: 'http://127.0.0.1:1/api.php', ...search });
  onTestFinished(factmend.close);
  const ask = async () => (await createApp(factmend).request('/page/setup')).text();
  const outside = { wikipedia: { host: '127.0.0.1:1' }, web: { host: '127.0.0.1:1' } };
  expect(JSON.parse(await ask()).places).toEqual(outside);

  await factmend.corpus.add([path('notes.txt')]);
  await factmend.graph.add([path('town.ttl')]);
  const { places, defaults } = JSON.parse(await ask());
  expect(places).toEqual({ ...outside, corpus: { size: 1 }, graph: { size: 1 } });
  expect(defaults).not.toContain('wikipedia');
  expect(await ask()).not.toContain('secret');
});

test.each([
  ['text/plain', 1, 415],
  ['application/octet-stream', 30_000_001, 413],
])('an upload of %s with %i bytes is refused', async (type, size, status) => {
  const init = { method: 'POST', headers: { 'content-type': type }, body: Buffer.alloc(size, 'a') };
  expect((await createApp(createFactmend()).request('/page/read?name=a.txt', init)).status).toBe(status);
});
