import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { runLines } from '../../src/cli/batch/batch.ts';
import { openBatchInput } from '../../src/cli/batch/batch-input.ts';
import { openBatchOutput } from '../../src/cli/batch/batch-output.ts';
import { type LineJob, runLine } from '../../src/cli/batch/run-line.ts';
import type { Factmend, Request } from '../../src/index.ts';
import { FORMS, placeAt, TABLE_HEAD, toProse, writeFacts } from './write-facts.ts';

export interface Case {
  /** How many sentences, rows, lines or messages make the usual size. */
  usual: number;
  /** Whether it runs a head that reads a model's states. */
  readsStates?: true;
  /** Writes the input, which is not timed, and gives the job. */
  prepare(count: number, factmend: Factmend, folder: string): () => Promise<unknown>;
}

/** About 600 characters, and 50 KB. */
const USUAL = { answer: 10, source: 900 };

const told = (count: number, form = FORMS.sentence) => writeFacts(count, form, true);
const answer = (count: number) => toProse(told(count));
const source = (count: number) => toProse(writeFacts(count));
const both = (count: number) => ({ text: answer(count), sources: [source(count)] });
const toTurn = (content: string, at: number) => ({ role: at % 2 ? 'assistant' : 'user', content }) as const;

function task(name: 'check' | 'repair', usual: number, write: (count: number) => Request): Case {
  return {
    usual,
    prepare(count, factmend) {
      const request = write(count);
      return () => factmend[name](request);
    },
  };
}

const ofAnswer = (write: (count: number) => string) =>
  task('check', USUAL.answer, (count) => ({ text: write(count), sources: [source(count)] }));
const ofContext = (write: (count: number) => Omit<Request, 'text'>) =>
  task('check', USUAL.source, (count) => ({ text: answer(5), sources: [source(5)], ...write(count) }));

function stream(write: (count: number) => string): Case {
  return {
    usual: USUAL.answer,
    prepare(count, factmend) {
      const request = { text: write(count).match(/.{1,4}/gs) ?? [], sources: [source(count)], offsets: 'codepoint' };
      return () => Readable.from(factmend.stream(request as never)).forEach(() => {});
    },
  };
}

function signal(name: 'screen' | 'extract', usual: number): Case {
  return {
    usual,
    readsStates: true,
    prepare(count, factmend) {
      const text = source(count);
      return () => factmend[name]({ text });
    },
  };
}

/** Each run adds to a store of its own. */
function add(store: 'corpus' | 'graph', name: string, write: (count: number) => string | Buffer): Case {
  return {
    usual: 500,
    prepare(count, factmend, folder) {
      const path = join(mkdtempSync(join(folder, store)), name);
      writeFileSync(path, write(count));
      return () => factmend.forTenant(crypto.randomUUID())[store].add([path]);
    },
  };
}

const batch: Case = {
  usual: 15,
  prepare(count, factmend, folder) {
    const path = join(mkdtempSync(join(folder, 'batch')), 'in.jsonl');
    const sources = writeFacts(count);
    writeFileSync(
      path,
      told(count)
        .map((text, at) => `${JSON.stringify({ text, sources: [sources[at]] })}\n`)
        .join(''),
    );
    const job: LineJob = { run: factmend.check, fields: ['text', 'sources'], mapping: [], defaults: {} };
    return async () => {
      const input = await openBatchInput(path);
      const identity = { input: input.hash, 'task or flags': '', 'settings or version': '', corpus: '' };
      const output = await openBatchOutput(`${path}.out`, {
        ...job,
        input,
        identity,
        run: (line) => runLine(line, job),
      });
      await runLines(input, output, job).finally(output.close).finally(input.close);
    };
  },
};

const toDocument = (text: string, at: number) => `${JSON.stringify({ title: placeAt(at).name, text })}\n`;

export const CASES: Record<string, Case> = {
  'answer: paragraphs': ofAnswer(answer),
  'answer: one paragraph': ofAnswer((count) => told(count).join(' ')),
  'answer: cited list': ofAnswer((count) =>
    told(count)
      .map((item, at) => `${at + 1}. ${item} [1]\n`)
      .join(''),
  ),
  'answer: table rows': ofAnswer((count) => TABLE_HEAD + told(count, FORMS.row).join('\n')),
  'answer: repeated': ofAnswer((count) => `${answer(1)} `.repeat(count)),
  'answer: no full stop': ofAnswer((count) => told(count).join(' ').replaceAll('.', '')),
  'answer: no space': ofAnswer((count) => told(count).join('').replace(/\W/g, '')),
  'source: prose': ofContext((count) => ({ sources: [source(count)] })),
  'source: table rows': ofContext((count) => ({ sources: [TABLE_HEAD + writeFacts(count, FORMS.row).join('\n')] })),
  'source: JSON': ofContext((count) => ({ sources: [`[${writeFacts(count, FORMS.record)}]`] })),
  'source: repeated': ofContext((count) => ({ sources: [source(1).repeat(count)] })),
  'source: no space': ofContext((count) => ({ sources: [source(count).replace(/\W/g, '')] })),
  'number of sources': ofContext((count) => ({ sources: writeFacts(count) })),
  messages: ofContext((count) => ({ messages: writeFacts(count).map(toTurn) })),
  question: ofContext((count) => ({ question: `${source(count)}When did they open?` })),
  'claims times sources': task('check', USUAL.answer, (count) => ({
    text: answer(count),
    sources: writeFacts((count * USUAL.source) / USUAL.answer),
  })),
  'both, in Chinese': task('check', USUAL.answer, (count) => ({
    text: toProse(told(count, FORMS.chinese)),
    sources: [toProse(writeFacts(10 * count, FORMS.chinese))],
  })),
  'repair: paragraphs': task('repair', USUAL.answer, both),
  'repair: one paragraph': task('repair', USUAL.answer, (count) => ({ ...both(count), text: told(count).join(' ') })),
  'stream: paragraphs': stream(answer),
  'stream: one paragraph': stream((count) => told(count).join(' ')),
  screen: signal('screen', 25),
  extract: signal('extract', 10),
  'batch lines': batch,
  'corpus add': add('corpus', 'a.jsonl.gz', (count) => gzipSync(writeFacts(count).map(toDocument).join(''))),
  'graph add': add(
    'graph',
    'a.csv',
    (count) =>
      `name|opened|seats\n${writeFacts(count, FORMS.row)
        .join('\n')
        .replace(/^\| | \|$/gm, '')}`,
  ),
};
