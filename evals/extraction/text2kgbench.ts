import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Split } from '../run/sets.ts';
import { readData } from '../sets/read-records.ts';
import type { TextTriple } from './annotated.ts';

export interface Benchmark {
  name: string;
  turtle: string;
  texts: { text: string; triples: TextTriple[] }[];
}

/** These were looked at while the thresholds were chosen. Nothing is trained on any of the benchmark. */
const TUNING = /company|university/;

/** The DBpedia-WebNLG part, an ontology at a time. */
export function loadText2KgBench(data: string, split: Split): Benchmark[] {
  const root = join(data, 'text2kgbench');
  const folder = join(root, 'dbpedia_webnlg', 'ontologies', 'owl');
  const tar = (mode: string, ...files: string[]) =>
    execFileSync('tar', [mode, join(root, 'sentences.tar.gz'), ...files], { encoding: 'utf8', maxBuffer: 1e9 });
  const members = tar('-tzf').split('\n');
  const names = readdirSync(folder).map((file) => file.replace(/\.ttl$/, ''));
  return names
    .filter((name) => TUNING.test(name) === (split === 'tuning'))
    .map((name) => {
      const files = members.filter((member) => member.startsWith('dbpedia_webnlg/') && member.includes(`/${name}_`));
      const lines = files.flatMap((file) => tar('-xzOf', file).trim().split('\n'));
      const rows: { sent: string; triples: Record<'sub' | 'rel' | 'obj', string>[] }[] = lines.map((line) =>
        JSON.parse(line),
      );
      const texts = rows.map(({ sent, triples }) => ({
        text: sent,
        triples: triples.map(({ sub, rel, obj }): TextTriple => [sub, rel, obj]),
      }));
      return { name, turtle: readData(join(folder, `${name}.ttl`)), texts };
    });
}
