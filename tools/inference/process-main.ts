import type { Pair } from '../../domain/encoder.ts';
import { answerCalls } from './answer-calls.ts';
import type { BuildJob } from './graph/build-graph.ts';
import { startLanes } from './lanes.ts';
import { readLabels, writesCaptions } from './models/model-config.ts';
import type { ModelFiles } from './models/model-store.ts';
import { embedText, encodePair, rankPassage, readLayers, readStates } from './read-outputs.ts';
import { loadRuntime } from './runtime.ts';
import { openSession } from './session.ts';

const threads = Number(process.argv[2]);
const lanes = startLanes(threads);

/** Any call may be the first, since a process that died is replaced by a new one. */
function once<Model>(open: (files: ModelFiles) => Promise<Model>) {
  const models = new Map<string, Promise<Model>>();
  return (files: ModelFiles): Promise<Model> => {
    const key = `${files.sha256} ${files.graph}`;
    let model = models.get(key);
    if (!model) {
      model = open(files);
      model.catch(() => models.delete(key));
      models.set(key, model);
    }
    return model;
  };
}

const sessionOf = once((files) => openSession(files, lanes));
const captionerOf = once(async (files) =>
  (await import('./open-captioner.ts')).openCaptioner(files, await loadRuntime(threads), threads),
);

const operations = {
  async build(job: BuildJob) {
    const { buildGraph } = await import('./graph/build-graph.ts');
    return buildGraph(job, await loadRuntime(threads));
  },
  async load(files: ModelFiles) {
    if (!writesCaptions(files.config)) return (await sessionOf(files)).kind;
    await captionerOf(files);
    return (await loadRuntime(threads)).kind;
  },
  async encode({ files, pair, layers }: { files: ModelFiles; pair: Pair; layers?: readonly number[] | undefined }) {
    return encodePair(await sessionOf(files), readLabels(files.config), pair, layers ?? []);
  },
  async embed({ files, text }: { files: ModelFiles; text: string }) {
    return embedText(await sessionOf(files), text);
  },
  async readLayers({ files, text, layers }: { files: ModelFiles; text: string; layers: readonly number[] }) {
    return readLayers(await sessionOf(files), text, layers);
  },
  async readStates({ files, text }: { files: ModelFiles; text: string }) {
    return readStates(await sessionOf(files), text, files.config.num_hidden_layers);
  },
  async look({ files, pixels, texts }: { files: ModelFiles; pixels: Uint8Array; texts: string[] }) {
    return (await captionerOf(files))(pixels, texts);
  },
  async findAnswers({ files, question, passage }: { files: ModelFiles; question: string; passage: string }) {
    const { readAnswers } = await import('./read-answers.ts');
    return readAnswers(await sessionOf(files), question, passage);
  },
  async rank({ files, query, passage }: { files: ModelFiles; query: string; passage: string }) {
    return rankPassage(await sessionOf(files), query, passage);
  },
};

export type Operations = typeof operations;

answerCalls(operations);
// An orderly exit would stop a lane in mid-run, which aborts the process and may dump its core.
const end = () => process.kill(process.pid, 'SIGKILL');
process.on('disconnect', end);
// The parent may have gone while this program loaded, and the lanes would keep it alive.
if (!process.connected) end();
// A terminal or a service manager signals the whole group; the parent decides when its work is done.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
