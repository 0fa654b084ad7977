import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { createApp } from '../../../src/http/create-app.ts';
import { createFactmend } from '../../../src/index.ts';
import { tenantHome } from '../../../src/tenant-home.ts';
import { scratchHome } from '../../support/chat.ts';
import { API_KEYS, KEYS, openTinyChecker } from '../../support/keyed.ts';
import { sendJson, serveOnLoopback } from '../../support/loopback.ts';

const files = scratchHome();
const factmend = openTinyChecker({ evidence: undefined });
const home = factmend.settings.home as string;
const [ROTATED, NAMELESS] = ['c3'.repeat(12), 'd4'.repeat(12)];
const keyed = createApp(factmend, { apiKeys: [...API_KEYS, `ann:${ROTATED}`, NAMELESS] });
let spec: any;

/** Every answer must be one that the OpenAPI document describes, and must show no path. */
function callerWith(key: string, app = keyed) {
  return async (method: string, address: string, body?: unknown, type?: string) => {
    const isJson = body && typeof body !== 'string' && !(body instanceof Uint8Array);
    const headers = { 'x-api-key': key, 'content-type': type ?? (isJson ? 'application/json' : '') };
    const response = await app.request(address, {
      method,
      headers,
      body: isJson ? JSON.stringify(body) : (body as any),
    });
    const text = await response.text();
    for (const folder of [home, files]) expect(text).not.toContain(folder);
    const route = address.replace(/\?.*/, '').replace(/(?<=(documents|collections|fact-checks|graph)\/).+/, '{id}');
    const described = spec.paths[route][method.toLowerCase()].responses[response.status];
    expect(described, text).toBeDefined();
    if (!text) return { status: response.status };
    const whole = JSON.stringify({ ...described.content['application/json'].schema, $defs: spec.components.schemas });
    const schema = z.fromJSONSchema(JSON.parse(whole.replaceAll('#/components/schemas/', '#/$defs/')));
    expect(schema.parse(JSON.parse(text))).toEqual(JSON.parse(text));
    return { status: response.status, ...JSON.parse(text) };
  };
}
const [ann, bob] = [callerWith(KEYS.ann), callerWith(KEYS.bob)];
const quotes = async (caller: typeof ann, text: string, more = {}) =>
  (await caller('POST', '/v1/corpus/search', { text, ...more })).hits.map(({ quote }: any) => quote);
const check = async (caller: typeof ann, text: string, more = {}) =>
  (await caller('POST', '/v1/check', { text, language: 'en', ...more })).claims[0];
const matched = async (caller: typeof ann) =>
  (await caller('POST', '/v1/match', { text: 'The cat is blind.', language: 'en' })).matches
    .map(({ id }: any) => id)
    .sort();

beforeAll(async () => {
  spec = await (await keyed.request('/openapi.json')).json();
  const file = (name: string, text: string) => {
    writeFileSync(join(files, name), text);
    return [join(files, name)];
  };
  await factmend.corpus.add(file('handbook.md', 'The cat sat on a mat.'), { collection: 'handbook' });
  await factmend.factChecks.add(file('checks.csv', 'id,claim,rating\nshared,The cat is blind.,False\n'));
  await factmend.graph.add(file('shop.csv', 'name,price\nKettle,5\n'));
});

test("the operator's stores are every key's evidence, and no key's to change", async () => {
  // The wiki is a closed port, so a claim that went there would be unchecked.
  expect(await check(bob, 'The cat sat on a mat.')).not.toMatchObject({ verdict: 'unchecked' });
  expect(await quotes(bob, 'cat', { collections: ['handbook'] })).toEqual(['The cat sat on a mat.']);
  expect(await matched(bob)).toEqual(['shared']);
  expect(await bob('GET', '/v1/corpus')).toMatchObject({ tenant: 'bob', collections: [{ shared: true, ids: [] }] });
  expect((await bob('GET', '/v1/fact-checks')).sources).toMatchObject([{ id: null, shared: true, factChecks: 1 }]);
  expect((await bob('GET', '/v1/graph')).files).toMatchObject([{ id: null, shared: true, facts: 1 }]);
  const setup: any = await (await keyed.request('/page/setup', { headers: { 'x-api-key': KEYS.bob } })).json();
  expect(setup.defaults).toEqual(['corpus', 'fact-checks', 'graph']);

  for (const what of ['corpus/collections/handbook', 'corpus/documents/handbook.md', 'graph/shop.csv'])
    expect((await bob('DELETE', `/v1/${what}`)).status).toBe(404);
  expect(await factmend.corpus.list()).toMatchObject([{ documents: 1 }]);
});

test("a document is its tenant's alone, and is replaced and removed by its id", async () => {
  const add = (text: string) =>
    ann('POST', '/v1/corpus/documents', { collection: 'pets', documents: [{ id: 'pet/1', text }] });
  await add('The cat ran.');
  expect((await add('The cat ran far away.')).documents).toEqual({ added: 1, unchanged: 0, removed: 1 });
  expect(await quotes(callerWith(ROTATED), 'cat')).toEqual(['The cat ran far away.', 'The cat sat on a mat.']);
  expect(await quotes(ann, 'cat', { collections: ['handbook'] })).toEqual(['The cat sat on a mat.']);
  expect((await ann('POST', '/v1/corpus/search', { text: 'far' })).hits).toMatchObject([{ source: { id: 'pet/1' } }]);
  expect((await ann('GET', '/v1/corpus')).collections).toMatchObject([{ ids: ['pet/1'] }, { shared: true }]);
  const named = { collections: ['pets'] };
  expect((await check(ann, 'The cat ran far away.', named)).verdict).not.toBe('unchecked');

  for (const other of [bob, callerWith(NAMELESS), callerWith('', createApp(factmend))]) {
    expect(await quotes(other, 'far')).toEqual([]);
    expect((await other('GET', '/v1/corpus')).collections).toMatchObject([{ name: 'handbook', ids: [] }]);
    expect((await other('POST', '/v1/corpus/search', { text: 'cat', ...named })).status).toBe(409);
    expect(await check(other, 'The cat ran far away.', named)).toMatchObject({ verdict: 'unchecked', evidence: [] });
    expect((await other('DELETE', '/v1/corpus/documents/pet/1')).status).toBe(404);
  }
  expect((await ann('DELETE', '/v1/corpus/documents/pet%2F1')).status).toBe(204);
  expect(await quotes(ann, 'far')).toEqual([]);
  expect((await ann('DELETE', '/v1/corpus/collections/pets')).status).toBe(204);
});

test.each<[string, unknown, string?]>([
  ['desks.md', Buffer.from('\uFEFFOslo has 40 desks.\r\n', 'utf16le'), 'application/x-www-form-urlencoded'],
  ['desks.jsonl.gz', gzipSync('{"text": "Oslo has 40 desks."}\n'), 'application/json'],
  ['desks', 'Oslo has 40 desks.', 'text/markdown'],
  ['desks', 'Oslo has 40 desks.', 'text/plain;charset=UTF-8'],
  ['desks.md', { text: 'Oslo has 40 desks.' }],
  ['..%2F..%2Fdesks.txt', 'Oslo has 40 desks.'],
])('an upload is read: %s %#', async (id, body, type) => {
  const address = `/v1/corpus/documents/${id}?collection=2026`;
  expect((await ann('PUT', `${address}&authority=0.9&private=false`, body, type)).documents).toMatchObject({
    added: 1,
  });
  expect((await ann('POST', '/v1/corpus/search', { text: 'desks' })).hits).toMatchObject([
    { quote: 'Oslo has 40 desks.', source: { authority: 0.9 } },
  ]);
  expect(readdirSync(home, { recursive: true }).join()).not.toContain('desks');
  expect((await ann('DELETE', address)).status).toBe(204);
});

test.each<[string, string, unknown, string, string?]>([
  ['PUT', 'corpus/documents/a.exe', 'x', 'Not a known format'],
  ['PUT', 'corpus/documents/a.md', '', 'empty'],
  ['PUT', 'corpus/documents/a.md', 'x', 'no form', 'multipart/form-data; boundary=x'],
  ['PUT', 'corpus/documents/a.md?privat=true', 'x', 'unknown field'],
  ['PUT', 'corpus/documents/a.md?private=yes', 'x', 'private'],
  ['PUT', `corpus/documents/${encodeURIComponent(join(files, 'handbook.md'))}`, 'x', 'not a full path'],
  ['DELETE', `graph/${encodeURIComponent(join(files, 'shop.csv'))}`, undefined, 'not a full path'],
  ['POST', 'corpus/documents', { paths: ['handbook.md'] }, 'unknown field'],
  ['POST', 'fact-checks', { factChecks: [{ id: 'a', claim: ' ' }] }, 'give the claim'],
  ['PUT', 'fact-checks/a.json', '{', 'a.json'],
  ['PUT', 'graph/a.ttl', 'not Turtle', 'a.ttl'],
])('%s %s is refused', async (method, path, body, cause, type) => {
  const { status, error } = await ann(method, `/v1/${path}`, body, type);
  expect([status, error.message]).toEqual([400, expect.stringContaining(cause)]);
});

test("fact-checks and facts are their tenant's alone", async () => {
  const factChecks = ['one', 'two'].map((id) => ({ id, claim: `The cat is ${id}.`, rating: 'False' }));
  expect(await ann('POST', '/v1/fact-checks', { factChecks })).toMatchObject({ added: 2 });
  await ann('PUT', '/v1/fact-checks/more', 'id,claim\nthree,The dog is blind.\n', 'text/csv');
  expect((await ann('DELETE', '/v1/fact-checks/two')).status).toBe(204);
  expect((await ann('GET', '/v1/fact-checks')).sources).toMatchObject([{ embedded: 1 }, { embedded: 1 }, { id: null }]);
  expect([await matched(ann), await matched(bob)]).toEqual([['one', 'shared', 'three'], ['shared']]);

  const facts = await ann('PUT', '/v1/graph/prices?functional=price', 'name,price\nKettle,6\n', 'text/csv');
  expect(facts).toMatchObject({ id: 'prices', facts: 1, functional: ['price'] });
  const revisions = () => Promise.all(['ann', 'bob'].map((name) => factmend.forTenant(name).graph.revision()));
  const [ours, theirs] = await revisions();
  expect(ours).not.toBe(theirs);
  expect((await bob('GET', '/v1/graph')).files).toMatchObject([{ shared: true }]);
  expect((await ann('DELETE', '/v1/graph/prices')).status).toBe(204);
  expect(await revisions()).toEqual([theirs, theirs]);
});

test('a damaged store fails the search, and tells no path', async () => {
  const caller = callerWith(NAMELESS);
  await caller('PUT', '/v1/corpus/documents/a.md', 'The dog ran.');
  const { tenant } = await caller('GET', '/v1/corpus');
  await factmend.forTenant(tenant).close();
  const folder = join(tenantHome({ home, tenant }), 'corpus');
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), 'x'.repeat(5000));
  expect((await caller('GET', '/v1/corpus')).status).toBe(503);
  expect((await check(caller, 'The cat sat on a mat.')).reason).toContain('damaged');
});

test("what one tenant fetched or judged is not another's, in memory or on disk", async () => {
  const page = {
    title: 'Kestrany',
    ns: 0,
    pageid: 1,
    revisions: [{ slots: { main: { content: 'Kestrany is a town.' } } }],
  };
  const wiki = await serveOnLoopback((response) => sendJson(response, { query: { search: [], pages: [page] } }));
  const library = createFactmend({
    ...factmend.settings,
    home: files,
    resultCache: true,
    wikipediaUrl: wiki.url,
    fetchCache: true,
  });
  onTestFinished(library.close);
  async function requestsOf(tenant: string) {
    await library.forTenant(tenant).check({ text: 'Kestrany is a town.', evidence: ['wikipedia'], language: 'en' });
    return wiki.requests.splice(0).length;
  }
  const first = await requestsOf('ann');
  expect([first > 0, await requestsOf('ann'), await requestsOf('Ann')]).toEqual([true, 0, first]);
  const has = (tenant?: string) =>
    existsSync(join(tenantHome({ ...library.settings, tenant } as any), 'results.sqlite'));
  expect([has('ann'), has('Ann'), has()]).toEqual([true, true, false]);
});
