import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { escapeUTF8 } from 'entities';
import fc from 'fast-check';
import { DataFactory, Writer } from 'n3';
import { expect, test } from 'vitest';
import { FactmendError } from '../../../domain/errors.ts';
import { readTable } from '../../../tools/documents/read-csv.ts';
import { readDump } from '../../../tools/documents/read-dump.ts';
import { readFile } from '../../../tools/documents/read-file.ts';
import { splitDocument } from '../../../tools/evidence/corpus/split-document.ts';
import { readWikitext } from '../../../tools/evidence/wikipedia/read-wikitext.ts';
import { readFactChecks } from '../../../tools/fact-checks/reading/read-fact-checks.ts';
import { indexGraph } from '../../../tools/graph/index-graph.ts';
import { readTableFacts } from '../../../tools/graph/read-table-facts.ts';
import { readOntology } from '../../../tools/ontology/read-ontology.ts';
import { damaged, inChunks, soupOf } from '../../support/arbitraries.ts';
import { toLines, writeDump } from '../../support/documents.ts';

const RUNS = { seed: 1, numRuns: 100 };
const all = (items: AsyncIterable<unknown>) => Readable.from(items).toArray();
const words = fc.string({ unit: 'grapheme', minLength: 1 });

async function refusesClearly(read: () => unknown): Promise<void> {
  try {
    await read();
  } catch (error) {
    if (!(error instanceof FactmendError)) throw error;
  }
}

const RECORD = { title: 'Arn', text: 'It is 40 km long.', claim: 'Arn is long.', aliases: ['A'], date: '2020-01-02' };
const FILES = {
  'a.md': '---\ntitle: "Arn"\n---\n# Arn\n\n| a | b |\n|---|---|\n| 1 | 2 |\n',
  'a.html': `<title>Arn</title><nav>x</nav><p>It &amp; <b>is</b><script type="application/ld+json">{"@type": "ClaimReview", "claimReviewed": "Arn"}</script>`,
  'a.csv': 'Rivers\nname,claim,km\n"Arn, upper","Say ""hi""",40\nBex,b,12\n',
  'a.json': JSON.stringify([RECORD, RECORD], null, 1),
  'a.jsonl': toLines(RECORD, RECORD),
  'a.jsonl.gz': gzipSync(toLines(RECORD)),
  'a.xml': writeDump(
    { title: 'Arn', text: "{{Infobox|a=b}} '''Arn''' is [[long|short]]." },
    { ...RECORD, redirect: 'B' },
  ),
};

test.each(Object.entries(FILES))('a damaged %s gives documents, fact-checks or a cause', async (name, file) => {
  const property = fc.asyncProperty(damaged(Buffer.from(file)), async (bytes) => {
    for (const entry of await all(readFile(name, bytes))) {
      // That is how an error that no reader has worded is told.
      if ('reason' in entry) expect(entry.reason).not.toMatch(/^Cannot be read/);
      if (entry.kind !== 'document' || entry.markup) continue;
      const whole = [entry.text, ...(entry.table?.rows ?? [])].join('\n');
      for (const { quote } of (await splitDocument(entry)).passages) expect(whole).toContain(quote);
    }
    await refusesClearly(() => all(readFactChecks(name, bytes)));
  });
  await fc.assert(property, { ...RUNS, numRuns: 40 });
});

test('a dump gives back its pages, wherever it is cut into chunks', async () => {
  const pages = fc.array(fc.record({ title: words, text: fc.oneof(words, soupOf(['<page>', '&amp;', ']]>', '\n'])) }));
  const property = fc.asyncProperty(pages, fc.integer({ min: 2, max: 99 }), async (given, size) => {
    const dump = writeDump(...given.map(({ title, text }) => ({ title: escapeUTF8(title), text: escapeUTF8(text) })));
    expect(await all(readDump(Readable.from(inChunks(Buffer.from(dump), size))))).toMatchObject(given);
  });
  await fc.assert(property, { ...RUNS, numRuns: 40 });
});

test('any wikitext is read, and keeps the paragraph before it', async () => {
  const markup = soupOf(
    `{{ }} [[ ]] | = == ''' {| |} |- ! !! <ref> </ref> <sup> </sup> <!-- --> &amp; * # : \n \n \n word 12 Infobox File: {{convert| {{val| {{birth_date| [http://a.example ]`.split(
      ' ',
    ),
  );
  const property = fc.asyncProperty(markup, async (wikitext) => {
    expect(await readWikitext(`The Arn is a river.\n\n${wikitext}`, 'Arn')).toContain('The Arn is a river.');
  });
  await fc.assert(property, { ...RUNS, numRuns: 200 });
});

test('a table gives back its cells, whatever they hold and whatever parts them', () => {
  const cell = soupOf(['a', 'é', '北', '1', ',', ';', '\t', '|', '"', '\n', ' '], 6).map((text) => `x${text}x`);
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
  const layout = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
  });
  const property = fc.property(rows, layout, (given, options) => {
    const file = stringify([['name', 'size', 'note'], ...given], { ...options, quoted_match: /\n/ });
    expect(readTable(file)).toMatchObject({ headers: ['name', 'size', 'note'], rows: given });
  });
  fc.assert(property, RUNS);
});

test('the same facts come from Turtle, N-Triples, the JSON form and a table of triples', () => {
  const { literal, namedNode, quad } = DataFactory;
  const value = soupOf(['a', 'é', '北', '😀', '"', '\\', '#', ' .', ',', '\n'], 6).map((text) => `x${text}x`);
  const triples = fc.array(fc.tuple(fc.constantFrom('Arn', 'Bex'), fc.constantFrom('motto', 'colour'), value), {
    minLength: 1,
  });
  const property = fc.property(triples, (facts) => {
    const iri = (name: string) => namedNode(`http://example.org/${name}`);
    const quads = facts.map(([subject, relation, object]) => quad(iri(subject), iri(relation), literal(object)));
    const files = [
      ...['Turtle', 'N-Triples'].map((format) => readOntology(new Writer({ format }).quadsToString(quads))),
      readOntology(JSON.stringify({ facts })),
      readTableFacts(stringify([['subject', 'predicate', 'object'], ...facts])),
    ];
    for (const read of files) {
      expect(read.facts.map(([at, ...rest]) => [read.entities[at].names[0], ...rest]).sort()).toEqual(facts.toSorted());
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 40 });
});

test('any Turtle, form or catalogue gives a graph that can be indexed, or a cause', async () => {
  const prefixes = {
    '': 'urn:x:',
    rdf: '1999/02/22-rdf-syntax-ns#',
    rdfs: '2000/01/rdf-schema#',
    owl: '2002/07/owl#',
    skos: '2004/02/skos/core#',
  };
  const head = Object.entries(prefixes).map(
    ([name, path]) => `@prefix ${name}: <${name && 'http://www.w3.org/'}${path}> .\n`,
  );
  const node = fc.constantFrom(
    ':a',
    ':b',
    ':c',
    '_:x',
    '[]',
    '(:a :b)',
    '<%zz>',
    'owl:Class',
    'owl:FunctionalProperty',
    'owl:AllDisjointClasses',
    'skos:Concept',
  );
  const link = fc.constantFrom(
    ...'a :a :p rdfs:subClassOf rdfs:domain rdfs:range rdfs:label rdf:rest owl:sameAs owl:unionOf owl:members owl:inverseOf owl:disjointWith skos:broader skos:narrower skos:example'.split(
      ' ',
    ),
  );
  const turtle = fc
    .array(fc.tuple(node, link, fc.oneof(node, fc.constantFrom('""', '" "', '"A"@ru', '5'))))
    .map((triples) => head.join('') + triples.map((triple) => `${triple.join(' ')} .`).join('\n'));
  const form = JSON.stringify({
    classes: ['A', { name: 'B', parent: 'A', terms: [['b', 'c']] }],
    relations: [{ name: 'r', domain: 'B' }],
    facts: [['b', 'r', 5]],
  });
  const table = soupOf([
    'name',
    'class',
    'Price (€)',
    'Arn',
    '1,5',
    '1.200',
    'n/a',
    '"',
    ',',
    ',',
    ';',
    '\n',
    '\n',
    ' ',
  ]);
  const property = fc.asyncProperty(turtle, damaged(Buffer.from(form)), table, async (...[rdf, json, csv]) => {
    for (const read of [() => readOntology(rdf), () => readOntology(String(json)), () => readTableFacts(csv)]) {
      await refusesClearly(() => {
        const ontology = read();
        for (const [subject] of ontology.facts) expect(ontology.entities[subject].names[0]).toBeTruthy();
        indexGraph([{ path: 'a', ontology }]);
      });
    }
  });
  await fc.assert(property, RUNS);
});
