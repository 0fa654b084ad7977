import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openChecker, quickSettings, suspectsOf, verdictsOf } from '../support/checker.ts';

const home = mkdtempSync(join(tmpdir(), 'factmend-graph-'));
const factmend = openChecker({ ...quickSettings(), home, evidence: ['graph'] });
afterAll(() => rmSync(home, { recursive: true, force: true }));
await factmend.graph.add(['tests/fixtures/ontology/shop.ttl', 'tests/fixtures/ontology/catalogue.csv']);

test.each([
  'Corvid Labs has 1,250 employees.',
  'Blackbird is headquartered in Leipzig.',
  'Corvid Labs was founded by Lena Fischer in 2011.',
  'The Raven Pro is a laptop made by Corvid Labs.',
  'The Aero Kettle weighs 1200 g.',
])('a matching fact supports: %s', async (text) => {
  expect(verdictsOf(await factmend.check({ text }))).toEqual(['supported']);
});

test.each([
  ['Corvid Labs has **1,900** employees.', 'Corvid Labs has **1,250** employees.'],
  ['Blackbird, which people love, is based in Bergen.', 'Blackbird, which people love, is based in Leipzig.'],
  [
    'Corvid Labs was founded on 14 March 2015. Its headquarters are in Porto.',
    'Corvid Labs was founded on 14 March 2011. Its headquarters are in Leipzig.',
  ],
  ['The Aero Kettle costs $49.90 and weighs 1,500 g.', 'The Aero Kettle costs $59.90 and weighs 1,200 g.'],
  ['The Raven Pro is a phone.', 'The Raven Pro is a laptop.'],
])('another value or a disjoint class is refuted and mended: %s', async (text, mended) => {
  const { verdict, repair } = await factmend.repair({ text });
  expect([verdict, repair.text, repair.converged]).toEqual(['refuted', mended, true]);
});

test('a refutation points at the words and quotes the fact', async () => {
  const report = await factmend.check({ text: 'Corvid Labs has its headquarters in Bergen.' });
  expect(suspectsOf(report)).toEqual(['Bergen']);
  expect(report.claims[0].evidence).toEqual([
    { source: { id: 'shop.ttl' }, quote: 'Corvid Labs | headquarters | Leipzig', stance: 'refutes' },
  ]);
});

test.each([
  'Corvid Labs was founded by Omar Haddad.',
  'Corvid Labs makes the Finch Air.',
  'Corvid Labs has an office in Bergen.',
  'Corvid Labs is based in Germany.',
  'Corvid Labs is not based in Bergen.',
  'Corvid Labs has 200 employees in Bergen.',
  'In 2014, Corvid Labs had 300 employees.',
  'Corvid Labs was formerly based in Bergen.',
  'Corvid Labs Europe has 40 employees.',
  'The Summit 60 costs $119.',
  'Delivery of the Summit 40 costs $5.',
  'The Summit 40 is $10 cheaper than its rival.',
  'Two Aero Kettles cost $119.80.',
  'The Summit 40 and the Aero Kettle together cost $148.90.',
  'The Aero Kettle filter costs $9.',
  'Shipping the Summit 40 costs $5.',
  'The Summit 40 costs $94 including shipping.',
  'The Summit 40 is on sale for $69.',
  'With the rain cover, the Summit 40 weighs 1.1 kg.',
])('what the graph does not rule out is neither refuted nor edited: %s', async (text) => {
  const { verdict, repair } = await factmend.repair({ text });
  expect([verdict === 'refuted', repair.text]).toEqual([false, text]);
});

test.each(['The Raven Pro is sold in Bergen.', 'The Raven Pro works with the Aero Kettle.'])(
  'two known things with no fact between them are unsupported: %s',
  async (text) => {
    expect(verdictsOf(await factmend.check({ text }))).toEqual(['unsupported']);
  },
);

test.each([
  'Corvid Labs does not make the Raven Pro.',
  'Corvid Labs was founded by Leipzig.',
  'The Aero Kettle is waterproof.',
])('a denied fact, or a value of a disjoint class, is refuted: %s', async (text) => {
  expect(verdictsOf(await factmend.check({ text }))).toEqual(['refuted']);
});

test('a synonym lets a source support a claim, and a source against the graph makes it disputed', async () => {
  const sources = ['Corvid Labs won the Saxony Design Prize. Corvid Labs has 1,900 employees.'];
  const text = 'Blackbird won the Saxony Design Prize. Corvid Labs has 1,900 employees.';
  const report = await factmend.repair({ text, sources, evidence: ['sources', 'graph'] });
  expect([verdictsOf(report), report.repair.text]).toEqual([['supported', 'disputed'], text]);
  expect(report.claims[0].evidence[0].quote).toBe('Corvid Labs won the Saxony Design Prize.');
});
