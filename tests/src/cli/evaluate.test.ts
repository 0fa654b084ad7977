import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { writeTinyModel } from '../../support/tiny-model.ts';
import { createProject, RIGHT, WRONG } from './run-cli.ts';

const jsonl = (...rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

test("eval prints the metrics of a data set's columns", async () => {
  const rows = [
    { response: WRONG, context: RIGHT, gold: 'refuted', faults: ['1923'], note: 'dropped' },
    { response: RIGHT, context: RIGHT, gold: 'supported' },
  ];
  const project = createProject({ 'data.jsonl': jsonl(...rows) });
  const args = ['eval', 'data.jsonl', '--map', 'text=response,sources=context,label=gold'];
  const { code, stdout } = await project.run(args);
  expect(stdout).toMatch(/^2 records \(0 unchecked, 0 failed\).*^auc +1\.000$/ms);
  expect(code).toBe(0);
  const { results } = JSON.parse((await project.run([...args, '--json'])).stdout);
  expect(results).toMatchObject([{ id: 1, characters: { labelled: 4 } }, { id: 2 }]);
});

test('eval names every bad line and measures nothing', async () => {
  const data = `${jsonl({ text: RIGHT, label: 'supported' })}\n{oops\n${jsonl({ text: RIGHT, label: true })}`;
  const { code, stdout, stderr } = await createProject().run(['eval', '-'], data);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/2 bad lines.*^Line 3: Not JSON.*^Line 4: .*label: expected one of/ms);
});

test('eval searches outside only when told to', async () => {
  let searches = 0;
  const wiki = createServer((_, response) => response.writeHead(404).end(String(searches++))).listen(0, '127.0.0.1');
  onTestFinished(() => void wiki.close());
  await once(wiki, 'listening');
  const args = ['eval', '-', '--wikipedia-url', `http://127.0.0.1:${(wiki.address() as any).port}/api.php`];
  const [project, data] = [createProject(), jsonl({ text: WRONG, label: 'refuted' })];
  const { code, stdout } = await project.run(args, data);
  expect([code, searches]).toEqual([3, 0]);
  expect(stdout).toMatch(/1 unchecked.*no evidence.*Nothing could be scored/s);
  await project.run([...args, '--evidence', 'wikipedia'], data);
  expect(searches).toBeGreaterThan(0);
});

test('train saves a head by name, which FACTMEND_HEAD then selects', async () => {
  const rows = Array.from({ length: 24 }, (_, at) => ({
    text: at % 2 ? 'The dog ran far away.' : 'The cat sat on a mat.',
    sources: ['The cat sat on a mat.'],
    label: at % 2 ? 'unsupported' : 'supported',
    group: at >> 1,
  }));
  const project = createProject({ 'data.jsonl': jsonl(...rows) });
  const model = writeTinyModel('bert', project.path('model'));
  const tiny = ['--model', model, '--multilingual-model', model, '--cache', 'cache'];
  Object.assign(project.env, { FACTMEND_HEAD: 'pets' });
  expect(await project.run(['eval', 'data.jsonl', ...tiny])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no head/),
  });
  expect(await project.run(['train', 'data.jsonl', ...tiny])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--name/),
  });

  const { code, stdout, stderr } = await project.run(['train', 'data.jsonl', '--name', 'pets', ...tiny]);
  expect(stdout).toMatch(/^metric +before +after$.*Use it with --head pets$/ms);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: Too little/)]);
  expect((await project.run(['eval', 'data.jsonl', ...tiny])).stdout).toMatch(/^threeWayAccuracy +1\.000/m);
});
