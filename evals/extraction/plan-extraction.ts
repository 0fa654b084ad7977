import type { Extraction } from '../../domain/extraction.ts';
import { meanOf, ratio, sumOf } from '../../tools/lists/sums.ts';
import { createHierarchy } from '../../tools/ontology/hierarchy.ts';
import { readOntology } from '../../tools/ontology/read-ontology.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { isIn, sample } from '../run/sets.ts';
import { type Annotated, type TextTriple, withDictionary } from './annotated.ts';
import { loadHabr } from './habr.ts';
import { report, runEach } from './run-each.ts';
import { loadScierc } from './scierc.ts';
import { loadText2KgBench } from './text2kgbench.ts';

/** Of one text: how many items are right, were found and are labelled. */
type Counts = { right: number; found: number; labelled: number };

function compare(found: unknown[], labelled: unknown[]): Counts {
  const [own, gold] = [found, labelled].map((items) => new Set(items.map((item) => JSON.stringify(item)))) as [
    Set<string>,
    Set<string>,
  ];
  return { right: sumOf([...own], (item) => gold.has(item)), found: own.size, labelled: gold.size };
}

const f1Of = (all: Counts[]) =>
  ratio(
    2 * sumOf(all, ({ right }) => right),
    sumOf(all, ({ found, labelled }) => found + labelled),
  );
const triplesOf = ({ relations }: Extraction) =>
  relations.map(({ subject, predicate, object }): TextTriple => [subject, predicate, object]);

/** The dictionary holds the terms of `known`, and none of the texts that are scored. */
function planAnnotated(
  name: string,
  form: Parameters<typeof withDictionary>[0],
  known: Annotated[],
  texts: Annotated[],
): Job {
  const ontology = withDictionary(form, known);
  return async (outer) => {
    const run = await runEach(outer, texts, async (factmend, { group, text, language, terms, triples }) => {
      const found = await factmend.extract({ text, language, ontology });
      const given = terms.map(({ start, end, class: own }) => ({ span: { start, end }, class: own }));
      const related = await factmend.extract({ text, language, ontology, terms: given });
      const [own, gold] = [found.terms, given].map((all) =>
        all.map(({ span, class: one }) => [span.start, span.end, one]),
      ) as [unknown[][], unknown[][]];
      const spans = (all: unknown[][]) => all.map((term) => term.slice(0, 2));
      const counts = {
        terms: compare(spans(own), spans(gold)),
        'terms with classes': compare(own, gold),
        'relations between the labelled terms': compare(triplesOf(related), triples),
        'relations between the terms found': compare(triplesOf(found), triples),
      };
      return { group, text, counts };
    });
    const kinds = Object.keys(run.results[0]?.counts ?? {}) as (keyof (typeof run.results)[number]['counts'])[];
    return report(
      name,
      run,
      Object.fromEntries(
        kinds.map((kind) => [`F1 of ${kind}`, (rows) => f1Of(rows.map(({ counts }) => counts[kind]))]),
      ),
    );
  };
}

export function planHabr({ data, split, limit }: EvalFlags, hasDictionary: boolean): Job {
  const { form, texts } = loadHabr(data);
  const isScored = ({ group }: Annotated) => isIn(split, { group, request: { text: '' } });
  const known = hasDictionary ? texts.filter((text) => !isScored(text)) : [];
  return planAnnotated(
    `habr-cl, ${hasDictionary ? 'with' : 'without'} a dictionary`,
    form,
    known,
    sample(texts.filter(isScored), limit),
  );
}

export function planScierc({ data, limit }: EvalFlags): Job {
  const { form, texts } = loadScierc(data, 'dev');
  /** As many terms as habr-cl's dictionary has. */
  const known = sample(loadScierc(data, 'train').texts, 500);
  return planAnnotated('scierc', form, known, sample(texts, limit));
}

/** As the benchmark's scorer does: no case, spaces or underscores, and the mean of each sentence's F1. */
export function planText2KgBench({ data, split, limit, verbose }: EvalFlags): Job {
  const items = loadText2KgBench(data, split).flatMap(({ turtle, texts }) => {
    const ontology = readOntology(turtle);
    return texts.map((text) => ({ ...text, turtle, ontology, hierarchy: createHierarchy(ontology.classes) }));
  });
  const normal = (triples: TextTriple[]) =>
    triples.map((triple) => triple.join('').replace(/[_\s]/g, '').toLowerCase());
  return async (outer) => {
    const run = await runEach(
      outer,
      sample(items, limit),
      async (factmend, { text, triples, turtle, ontology, hierarchy }) => {
        const found = await factmend.extract({ text, ontology: turtle });
        const termOf = (at: number | undefined) => found.terms[at ?? -1];
        const valued = found.relations.map(
          ({ subject, predicate, object, terms }): TextTriple => [
            subject,
            predicate,
            termOf(terms[1])?.value ?? object,
          ],
        );
        const score = (own: TextTriple[]) => f1Of([compare(normal(own), normal(triples))]) ?? 0;
        const labelled = (own: TextTriple[]) => own.filter(([, name]) => triples.some((triple) => triple[1] === name));
        const conforming = sumOf(found.relations, ({ predicate, terms: [from, to] }) =>
          ontology.relations.some(
            ({ name, domain, range }) =>
              name === predicate &&
              hierarchy.isWithin(termOf(from)?.class ?? '', domain) &&
              hierarchy.isWithin(termOf(to)?.class ?? '', range),
          ),
        );
        const plain = triplesOf(found);
        if (verbose && score(valued) < 1) console.log(`${text}\n  + ${valued.join(' | ')}\n  = ${triples.join(' | ')}`);
        const scores = {
          lenient: score(labelled(plain)),
          strict: score(plain),
          lenientValues: score(labelled(valued)),
          strictValues: score(valued),
        };
        return { group: text, ...scores, conforming, found: plain };
      },
    );
    return report('text2kgbench', run, {
      "F1 by the benchmark's scorer": (rows) => meanOf(rows, (row) => row.lenient),
      'F1, strict': (rows) => meanOf(rows, (row) => row.strict),
      "F1 by the benchmark's scorer, with `value` for numbers and dates": (rows) =>
        meanOf(rows, (row) => row.lenientValues),
      'F1, strict, with `value`': (rows) => meanOf(rows, (row) => row.strictValues),
      'triples that conform': (rows) =>
        ratio(
          sumOf(rows, (row) => row.conforming),
          sumOf(rows, (row) => row.found.length),
        ),
    });
  };
}
