import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import type { TaskName } from '../../domain/tasks.ts';
import { runTask } from '../../src/run-task.ts';
import { writeLines } from '../run/scratch.ts';
import { type Answer, tokensOf, WARM_UP } from './inputs.ts';
import { requireDone, runCli, withLibrary, withServer } from './product.ts';

/** Resolves once every answer's result is in. */
type Run = (answers: Answer[]) => Promise<void>;

/** Starts what it needs in `home`, lends it to `work`, and stops it. */
type Interface = <Result>(task: TaskName, home: string, work: (run: Run) => Promise<Result>) => Promise<Result>;

const isOfAnswers = (task: TaskName) => task === 'check' || task === 'repair';
const requestFor = (task: TaskName, answer: Answer) => (isOfAnswers(task) ? answer : { text: answer.text });

function oneByOne(send: (answer: Answer) => Promise<unknown>): Run {
  return async (answers) => {
    for (const answer of answers) requireDone(await send(answer));
  };
}

async function warmedUp(send: (answer: Answer) => Promise<unknown>): Promise<Run> {
  const run = oneByOne(send);
  await run([WARM_UP]);
  return run;
}

const library: Interface = (task, home, work) =>
  withLibrary({ home }, (factmend) => warmedUp((one) => runTask(factmend, task, requestFor(task, one))).then(work));

const http: Interface = (task, home, work) =>
  withServer(home, [], ({ post }) =>
    warmedUp(async (answer) => (await post(`/v1/${task}`, requestFor(task, answer))).json()).then(work),
  );

/** The tokens come as fast as they are taken. */
const stream: Interface = (task, home, work) =>
  withLibrary({ home }, (factmend) =>
    warmedUp(async (answer) => {
      const request = { ...answer, text: Readable.from(tokensOf(answer.text)) };
      for await (const event of factmend.stream(request, { mends: task === 'repair' })) {
        if (event.type === 'report') return event.report;
      }
    }).then(work),
  );

/** A streamed chat completion. The upstream's reply is the request's `reply`, which the proxy passes on unread. */
const proxy: Interface = async (task, home, work) => {
  const upstream = createServer(async (request, response) => {
    const { reply } = (await json(request)) as { reply: string };
    const choices = [
      ...tokensOf(reply).map((content) => ({ delta: { content } })),
      { delta: {}, finish_reason: 'stop' },
    ];
    response.setHeader('content-type', 'text/event-stream');
    for (const choice of choices) response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.end('data: [DONE]\n\n');
  });
  await once(upstream.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}/v1`;
  return withServer(home, ['--upstream', url, '--mode', task === 'repair' ? 'mend' : 'annotate'], ({ post }) =>
    warmedUp(async ({ text: reply, question: content = 'Go on.', sources }) => {
      const chat = { model: 'any', stream: true, messages: [{ role: 'user', content }], factmend: { sources }, reply };
      const events = await (await post('/v1/chat/completions', chat)).text();
      const last: { factmend?: { reports: unknown[] } } = JSON.parse(
        events.match(/(?<=^data: )\{.*/gm)?.at(-1) ?? '{}',
      );
      return last.factmend?.reports[0];
    }).then(work),
  ).finally(() => upstream.close());
};

/** Writes the answer and its sources as files, and names them as the task's command takes them. */
export async function toArguments(task: TaskName, { text, question, sources }: Answer, folder: string) {
  const files = [text, ...sources].map((content, at) => ({ path: join(folder, `${at}.txt`), content }));
  for (const { path, content } of files) await writeFile(path, content);
  const flags = [
    ...files.slice(1).map(({ path }) => `--source=${path}`),
    ...(question ? [`--question=${question}`] : []),
  ];
  return [task, join(folder, '0.txt'), ...(isOfAnswers(task) ? flags : [])];
}

/** A new process for each answer. */
const cli: Interface = (task, home, work) =>
  work(oneByOne(async (one) => JSON.parse(await runCli(home, [...(await toArguments(task, one, home)), '--json']))));

/** A new process for all of them. */
const batch: Interface = (task, home, work) =>
  work(async (answers) => {
    const file = join(home, 'in.jsonl');
    await writeLines(
      file,
      answers.map((answer) => requestFor(task, answer)),
    );
    const lines = (await runCli(home, ['batch', file, '--task', task])).trim().split('\n');
    for (const line of lines) requireDone(JSON.parse(line).result);
  });

/** The library comes first, so that its warm-up fetches any model that is missing. */
export const INTERFACES: { name: string; open: Interface; offers?: (task: TaskName) => boolean }[] = [
  { name: 'Library', open: library },
  { name: 'HTTP', open: http },
  { name: 'Stream', open: stream, offers: isOfAnswers },
  { name: 'Proxy', open: proxy, offers: isOfAnswers },
  { name: 'CLI, cold', open: cli },
  { name: 'Batch, cold', open: batch },
];
