import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extractionSchema } from '../../domain/extraction.ts';
import { createApp } from '../../src/http/create-app.ts';
import type { Extraction } from '../../src/index.ts';
import { readOntology } from '../../tools/ontology/read-ontology.ts';
import { openChecker } from '../support/checker.ts';
import { startScriptedLlm } from '../support/llm.ts';

const PATH = 'tests/fixtures/ontology/shop.ttl';
const ontology = readFileSync(PATH, 'utf8');
const TEXT = 'Marta Oyelaran founded Tidewater Robotics. It has its headquarters in Porto and employs 2,300 people.';

const factmend = openChecker();
const llm = await startScriptedLlm();
const triplesOf = ({ relations }: Extraction) =>
  relations.map(({ subject, predicate, object }) => `${subject} ${predicate} ${object}`);
const termsOf = ({ terms }: Extraction) => terms.map((term) => `${term.span.text}: ${term.class}`);

test('an ontology that it was not trained on gives terms and relations, and Turtle that reads back', async () => {
  const result = await factmend.extract({ text: TEXT, ontology, format: 'turtle' });
  expect(termsOf(result)).toEqual([
    'Marta Oyelaran: Person',
    'Tidewater Robotics: Company',
    'Porto: City',
    '2,300: number',
  ]);
  expect(triplesOf(result)).toEqual([
    'Tidewater Robotics founder Marta Oyelaran',
    'Tidewater Robotics headquarters Porto',
    'Tidewater Robotics numberOfEmployees 2,300',
  ]);
  const read = readOntology(result.turtle as string);
  expect(read.facts).toContainEqual([1, 'numberOfEmployees', '2300']);
  expect(read.entities[1]).toMatchObject({ names: ['Tidewater Robotics'], classes: ['Company'] });
});

test('a synonym is tied to its entry and its IRI, and a denied relation is left out', async () => {
  const result = await factmend.extract({
    text: 'Blackbird does not make the Wren Mini.',
    ontology,
    format: 'json-ld',
  });
  expect(result.terms).toMatchObject([{ class: 'Company', entry: 'Corvid Labs' }, { class: 'Phone' }]);
  expect(result.relations).toEqual([]);
  expect(result.jsonLd?.['@graph']).toContainEqual({
    '@id': 'https://example.org/shop#corvid',
    '@type': ['https://example.org/shop#Company'],
    'rdfs:label': ['Corvid Labs'],
  });
});

test('Russian over HTTP, in code points, with the default ontology', async () => {
  const text = '😀 Игорь Семёнов родился в Томске.';
  const post = (body: object) =>
    createApp(factmend).request('/v1/extract', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
  const result = extractionSchema.parse(await (await post({ text, offsets: 'codepoint', metadata: 7 })).json());
  expect(result.terms[0]).toMatchObject({ span: { start: 2, end: 15, text: 'Игорь Семёнов' }, class: 'Person' });
  expect([triplesOf(result), result.metadata]).toEqual([['Игорь Семёнов bornIn Томске'], 7]);

  // A request names no file of the server's.
  for (const body of [{ ontology: PATH }, { dictionary: PATH }])
    expect((await post({ text, ...body })).status).toBe(400);
  expect((await post({ text: 'a'.repeat(200_001) })).status).toBe(413);
});

test('given terms are kept as they are, and bad ones are refused', async () => {
  const terms = [
    { span: { start: 23, end: 41 }, class: 'Company' },
    { span: { start: 70, end: 75 }, class: 'City' },
  ];
  const result = await factmend.extract({ text: TEXT, ontology, terms });
  expect([result.terms.length, triplesOf(result)]).toEqual([2, ['Tidewater Robotics headquarters Porto']]);
  const extract = (term: object) => factmend.extract({ text: TEXT, ontology, terms: [{ ...terms[0], ...term }] });
  await expect(extract({ class: 'Firm' })).rejects.toThrow('no class "Firm"');
  await expect(extract({ span: { start: 90, end: 900 } })).rejects.toThrow('terms.0');
});

test('a text gives the same alone and among others, and an empty one gives nothing', async () => {
  const texts = ['Ada Reis works for Norda.', 'Norda is based in Oslo.', ' '];
  const together = await Promise.all(texts.map((text) => factmend.extract({ text })));
  expect(await factmend.extract({ text: texts[0] })).toEqual(together[0]);
  expect(together[2]).toMatchObject({ terms: [], relations: [] });
});

const asked = openChecker(llm.openai);

test('an LLM classifies, verifies and relates, within the ontology', async () => {
  const classes = { 'Tidewater Robotics': 'Company', Porto: 'City', 'Marta Oyelaran': 'Person' };
  const calls = llm.follow(({ tag, items }) =>
    items.map(({ id, phrase, term, object }) => {
      if (tag === 'phrases') return { id, class: classes[phrase] ?? null };
      if (tag === 'terms') return { id, answer: term === 'Marta Oyelaran' ? 'no' : 'yes' };
      return { id, answer: 'yes', relation: object.term === 'Porto' ? 'headquarters' : 'founder' };
    }),
  );
  const result = await asked.extract({ text: TEXT, ontology });
  expect([termsOf(result), triplesOf(result)]).toEqual([
    ['Tidewater Robotics: Company', 'Porto: City'],
    ['Tidewater Robotics headquarters Porto'],
  ]);
  expect(result.llm).toMatchObject({ calls: 3, notes: [] });
  expect(calls[0].items.find(({ phrase }) => phrase === 'Porto').similar).toHaveLength(6);
  expect(calls[2].items.find(({ object }) => object.term === 'Porto').relations).toContainEqual(
    expect.objectContaining({ name: 'headquarters', questions: ['Where is the company based?'] }),
  );
});

test('when the LLM fails, the local models answer, and the result says so', async () => {
  const calls = llm.follow(() => 'No idea.');
  const result = await asked.extract({ text: 'Ada Reis works for Norda.' });
  expect([calls.length, triplesOf(result)]).toEqual([1, ['Ada Reis worksFor Norda']]);
  expect(result.llm?.notes).toContain('The local models answered the rest.');
});
