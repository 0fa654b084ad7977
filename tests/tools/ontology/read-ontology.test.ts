import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainRelation } from '../../../tools/ontology/build-ontology.ts';
import { createHierarchy } from '../../../tools/ontology/hierarchy.ts';
import { createNameIndex, keyOf } from '../../../tools/ontology/names.ts';
import { readOntology } from '../../../tools/ontology/read-ontology.ts';
import { sayTriple } from '../../../tools/ontology/verbalise.ts';

const SKOS = '@prefix : <urn:x:> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .';
const shop = readOntology(readFileSync('tests/fixtures/ontology/shop.ttl', 'utf8'));
const named = (items: any[], name: string) => items.find((item) => item.name === name);

test('OWL gives classes, their hierarchy, properties and individuals', () => {
  expect(named(shop.classes, 'Company').labels).toEqual(['company', 'компания']);
  expect(named(shop.relations, 'headquarters')).toMatchObject({
    domain: ['Company'],
    range: ['City'],
    functional: true,
    questions: ['Where is the company based?'],
  });
  expect(named(shop.relations, 'makes')).toMatchObject({
    domain: ['Company', 'Person'],
    inverse: 'madeBy',
    functional: false,
  });
  expect(named(shop.relations, 'numberOfEmployees')).toMatchObject({
    labels: ['number of employees'],
    range: ['number'],
  });
  expect(shop.entities.map(({ names }) => names)).toEqual(
    expect.arrayContaining([['Corvid Labs', 'Blackbird'], ['Lena Fischer']]),
  );
  expect(shop.facts).toHaveLength(7);

  const { isWithin, areDisjoint } = createHierarchy(shop.classes);
  expect([isWithin('Laptop', ['Product']), isWithin('Product', ['Laptop'])]).toEqual([true, false]);
  expect([areDisjoint('Phone', 'Laptop'), areDisjoint('City', 'Person'), areDisjoint('Laptop', 'Product')]).toEqual([
    true,
    true,
    false,
  ]);
});

test('a SKOS concept is a term of the one above it', () => {
  const { classes, entities } = readOntology(`${SKOS}
    :Drug skos:narrower :Statin . :Statin skos:definition "lowers cholesterol" .
    :C17 skos:broader :Statin ; skos:prefLabel "atorvastatin" ; skos:altLabel "Lipitor" .`);
  expect(named(classes, 'Statin')).toMatchObject({ parents: ['Drug'], description: 'lowers cholesterol' });
  expect(entities).toContainEqual({ iri: 'urn:x:C17', names: ['atorvastatin', 'Lipitor'], classes: ['Statin'] });
});

test('an opaque identifier gives way to its label, and cycles do no harm', () => {
  const { classes } = readOntology(`@prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    :Q5 rdfs:label "human" ; rdfs:subClassOf :Agent . :Agent rdfs:subClassOf :Q5 .`);
  expect(createHierarchy(classes).isWithin('Agent', ['human'])).toBe(true);
});

test('the JSON form links facts to terms by any of their names', () => {
  const { entities, facts } = readOntology({
    classes: [{ name: 'Company', terms: [['IBM', 'Big Blue']] }, 'City'],
    facts: [
      ['Big Blue', 'seat', 'Armonk'],
      ['Armonk', 'a', 'City'],
      ['IBM', 'staff', 280000],
    ],
  });
  expect(entities).toEqual([
    { names: ['IBM', 'Big Blue'], classes: ['Company'] },
    { names: ['Armonk'], classes: ['City'] },
  ]);
  expect(facts).toEqual([
    [0, 'seat', 1],
    [0, 'staff', '280000'],
  ]);
});

test.each([
  ['<?xml version="1.0"?><rdf:RDF/>', 'it is XML'],
  ['{"@context": {}}', 'JSON-LD'],
  ['{"classes": [', 'Not JSON'],
  ['{"class": []}', 'unknown field "class"'],
  ['{"classes": ["A"], "relations": [{"name": "r", "domain": "B"}]}', 'the class "B"'],
  ['{"relations": [{"name": "r"}], "facts": [["a", "s", "b"]]}', 'the relation "s"'],
  ['<urn:a> <urn:b> .', 'line 1'],
])('%s is refused with its cause', (text, cause) => {
  expect(() => readOntology(text)).toThrow(cause);
});

test.each([
  ['foundingDate', 'The founding date of A is $& B.'],
  ['isPartOf', 'A is part of $& B.'],
  ['founded_by', 'A was founded by $& B.'],
  ['established', 'A was established in $& B.'],
  ['дата_основания', 'дата основания A — $& B.'],
])('%s reads as a sentence', (name, sentence) => {
  expect(sayTriple('A', plainRelation(name), '$& B', 'en')).toBe(sentence);
});

test('names match across case, accents and inflection, and no further', () => {
  expect([keyOf('SÃO paulo'), keyOf('Алисой'), keyOf('laptops')]).toEqual([
    keyOf('Sao Paulo'),
    keyOf('Алиса'),
    keyOf('Laptop'),
  ]);
  expect(new Set(['Universe', 'University', 'C', 'C++', 'C#'].map(keyOf)).size).toBe(5);
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-zа-я]{1,9}( [a-z]{1,9}){0,3}$/),
      fc.string({ unit: 'grapheme' }),
      (name, before) => {
        const index = createNameIndex<number>();
        index.add(name, 1);
        expect(index.find(`${before} ${name}.`)).toContainEqual({
          start: before.length + 1,
          end: before.length + 1 + name.length,
          values: [1],
        });
      },
    ),
    { seed: 1 },
  );
});
