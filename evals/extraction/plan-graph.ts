import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openGraph } from '../../src/open-graph.ts';
import { createRandom, shuffled } from '../../tools/learning/random.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { meanOf } from '../../tools/lists/sums.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { withFolder } from '../run/scratch.ts';
import { type Split, sample } from '../run/sets.ts';
import type { TextTriple } from './annotated.ts';
import { report, runEach } from './run-each.ts';
import { loadText2KgBench } from './text2kgbench.ts';

const STRANGERS = ['Halvard Quist', 'Port Merrow', 'Ostrava', 'Tenbury'];

const nameOf = (value: string) => value.replaceAll('_', ' ').replaceAll('"', '').replace(/\s+/g, ' ');

/**
 * The graph holds all the triples of Text2KGBench's sentences. Its ontologies call no property functional, so those
 * that have one value for every subject are declared so.
 */
function loadSwaps(data: string, split: Split) {
  const benchmarks = loadText2KgBench(data, split);
  const texts = benchmarks.flatMap((one) => one.texts);
  const named = texts.flatMap(({ triples }) =>
    triples.map(([from, name, to]): TextTriple => [nameOf(from), name, nameOf(to)]),
  );
  const facts = [...new Map(named.map((triple) => [triple.join('\n'), triple])).values()];
  const byRelation = groupBy(facts, ([, name]) => name);
  const functional = [...byRelation].flatMap(([name, own]) =>
    new Set(own.map(([from]) => from)).size === own.length ? name : [],
  );
  const random = createRandom(1);
  const cases = texts.map(({ text, triples }) => {
    const swaps = triples.flatMap(([, name, to]) => {
      const others = (byRelation.get(name) ?? []).map((fact) => fact[2]);
      return functional.includes(name) ? (swap(text, nameOf(to), others, random) ?? []) : [];
    });
    return { text, swapped: shuffled(swaps, random)[0] };
  });
  return { benchmarks, facts, functional, cases };
}

export function planGraph({ data, split, limit, verbose }: EvalFlags): Job {
  const { benchmarks, facts, functional, cases } = loadSwaps(data, split);
  return (outer) =>
    withFolder(async (home) => {
      const files = [
        ...benchmarks.map(({ name, turtle }) => [`${name}.ttl`, turtle]),
        ['facts.json', JSON.stringify({ facts })],
      ];
      for (const [name = '', text = ''] of files) await writeFile(join(home, name), text);
      await openGraph({ home }).graph.add(
        files.map(([name = '']) => join(home, name)),
        { functional },
      );
      const run = await runEach(
        outer,
        sample(cases, limit),
        async (factmend, { text, swapped }) => {
          const repair = (own: string) => factmend.repair({ text: own, evidence: ['graph'] });
          const [original, changed] = [await repair(text), swapped === undefined ? undefined : await repair(swapped)];
          const isRefuted = changed?.verdict === 'refuted';
          const row = {
            group: text,
            swapped,
            isRefuted,
            isRestored: isRefuted && changed.repair.text === text,
            verdict: original.verdict,
            isEdited: original.repair.text !== text,
          };
          if (verbose && original.verdict !== 'supported')
            console.log(`${original.verdict}: ${text}\n  ${original.claims.map(({ reason }) => reason).join(' ')}`);
          if (verbose && changed && !row.isRestored)
            console.log(`missed: ${swapped}\n  ${changed.verdict}: ${changed.repair.text}\n  ${text}`);
          return row;
        },
        home,
      );
      const swaps = (rows: readonly (typeof run.results)[number][]) => rows.filter(({ swapped }) => swapped);
      return report(`graph, ${facts.length} facts, ${swaps(run.results).length} swaps`, run, {
        'swaps refuted': (rows) => meanOf(swaps(rows), (row) => row.isRefuted),
        'swaps refuted and restored to the letter': (rows) => meanOf(swaps(rows), (row) => row.isRestored),
        'originals edited': (rows) => meanOf(rows, (row) => row.isEdited),
        'originals refuted': (rows) => meanOf(rows, (row) => row.verdict === 'refuted'),
        'originals supported': (rows) => meanOf(rows, (row) => row.verdict === 'supported'),
      });
    });
}

/** The text with a value that it spells out once changed: a date's year, a number's first digit, or a name. */
function swap(text: string, value: string, others: string[], random: () => number): string | undefined {
  const year = /^(\d{4})-\d\d-\d\d$/.exec(value)?.[1];
  const digits = year ?? /^\d+(?:\.\d+)?(?=$| \()/.exec(value)?.[0];
  const forms = digits ? [digits, Number(digits).toLocaleString('en')] : [value];
  const isOnce = (form: string) =>
    text.split(form).length === 2 &&
    !/[\p{L}\p{N}]$/u.test(text.split(form)[0] ?? '') &&
    !/^[.,]?[\p{L}\p{N}]/u.test(text.split(form)[1] ?? '');
  const written = forms.find(isOnce);
  if (!written) return undefined;
  const step = 1 + Math.floor(random() * 7);
  const names = others.filter((other) => !text.toLowerCase().includes(other.toLowerCase()) && !/[(,]/.test(other));
  const changed = /^(?:1\d|20)\d\d$/.test(written)
    ? String(Number(written) - 3 * step)
    : digits
      ? written.replace(/[1-9]/, (digit) => String(1 + ((Number(digit) + step) % 9)))
      : shuffled(names.length ? names : STRANGERS, random)[0];
  return text.replace(written, () => changed ?? '');
}
