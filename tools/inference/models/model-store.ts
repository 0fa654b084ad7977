import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { parseInput } from '../../../domain/errors.ts';
import type { ModelProgress } from '../../../domain/events.ts';
import type { BuildJob } from '../graph/build-graph.ts';
import type { Precision } from '../graph/linear.ts';
import { downloadFile, type Hub, RefusedError } from './download.ts';
import { CONFIG_FILE, GRAPH_FILE, GRAPH_VERSION, MANIFEST_FILE, SAFETENSORS_FILE, TOKENIZER_FILE } from './layout.ts';
import { canBuildGraph, type ModelConfig, modelConfigSchema } from './model-config.ts';
import { entryFolder, isHubName } from './model-entries.ts';
import { withLock } from './with-lock.ts';

export interface ModelStoreOptions {
  cache: string;
  hub: Hub;
  precision: Precision;
  signal: AbortSignal;
  onProgress(progress: ModelProgress): void;
  /** Throws for a model of the wrong kind, before its weights are downloaded. */
  accept(config: ModelConfig): void;
  /** Gives the version of the graph that it wrote. */
  build(job: BuildJob): Promise<number>;
}

/** A model that is ready to load. */
export interface ModelFiles {
  config: ModelConfig;
  tokenizer: string;
  /** The folder of the graphs that we built, or the file of a ready ONNX export. */
  graph: string;
  /** Word embeddings are read from here while the model runs. */
  weights: string;
  /** False for a ready ONNX export. */
  built: boolean;
  /** The SHA-256 of the weights as published. */
  sha256: string;
}

/** `stamp` is the size and time of the weights when they were hashed, so that a changed folder is noticed. */
const manifestSchema = z.object({ file: z.string(), sha256: z.string(), stamp: z.string() });

/** Finds a model by its name on the hub or its folder, downloading and building only what is not there yet. */
export async function prepareModel(model: string, options: ModelStoreOptions): Promise<ModelFiles> {
  const isFolder = !isHubName(model) || existsSync(join(model, CONFIG_FILE));
  const entry = entryFolder(options.cache, isFolder ? resolve(model) : model);
  const folder = isFolder ? resolve(model) : entry;
  const graphName = (sha256: string) => `graph-${options.precision}-${GRAPH_VERSION}-${sha256.slice(0, 12)}`;
  if (isFolder && !existsSync(folder))
    throw new Error('there is no such folder, and it is not a name like owner/model');

  const onWait = () => options.onProgress({ stage: 'wait', model });
  // A complete model needs neither the lock nor the network, so the cache may be read-only.
  return (await findReady()) ?? withLock(entry, { signal: options.signal, onWait }, complete);

  async function findReady(): Promise<ModelFiles | undefined> {
    const manifest = await readManifest();
    if (!manifest || ![CONFIG_FILE, TOKENIZER_FILE].every((file) => existsSync(join(folder, file)))) return undefined;
    const files = await describe(manifest);
    options.accept(files.config);
    return existsSync(files.graph) ? files : undefined;
  }

  async function complete(signal: AbortSignal): Promise<ModelFiles> {
    await obtainJson(CONFIG_FILE, signal);
    const config = await readConfig();
    options.accept(config);
    await obtainJson(TOKENIZER_FILE, signal);
    const manifest = (await readManifest()) ?? (await writeManifest(await obtainWeights(config, signal)));
    const files = await describe(manifest);
    if (!existsSync(files.graph)) await build(files);
    return files;
  }

  async function describe({ file, sha256 }: z.infer<typeof manifestSchema>): Promise<ModelFiles> {
    const built = file === SAFETENSORS_FILE;
    const graph = built ? join(entry, graphName(sha256)) : join(folder, file);
    return {
      config: await readConfig(),
      tokenizer: join(folder, TOKENIZER_FILE),
      graph,
      weights: join(built && isFolder ? graph : folder, file),
      built,
      sha256,
    };
  }

  async function obtain(file: string, signal: AbortSignal): Promise<void> {
    const target = join(folder, file);
    if (existsSync(target)) return;
    if (isFolder) throw new RefusedError(`the folder has no ${file}`);
    const onProgress = (done: number, total: number | null) =>
      options.onProgress({ stage: 'download', model, file, done, total });
    await downloadFile(options.hub, { model, file, target, signal, onProgress });
  }

  /** A captive portal answers any request with its own page and a 200. */
  async function obtainJson(file: string, signal: AbortSignal): Promise<void> {
    await obtain(file, signal);
    if (isFolder) return;
    const text = await readFile(join(folder, file), 'utf8');
    try {
      JSON.parse(text);
    } catch {
      await rm(join(folder, file));
      throw new Error(
        `what ${new URL(options.hub.endpoint).host} sent as its ${file} is not JSON; if the network has a sign-in page, sign in and try again, or else check HF_ENDPOINT`,
      );
    }
  }

  async function obtainWeights(config: ModelConfig, signal: AbortSignal): Promise<string> {
    const choices = [...(canBuildGraph(config) ? [SAFETENSORS_FILE] : []), `onnx/${GRAPH_FILE}`, GRAPH_FILE];
    for (const file of choices) {
      try {
        await obtain(file, signal);
        return file;
      } catch (error) {
        if (!(error instanceof RefusedError)) throw error;
      }
    }
    throw new Error(
      `it has none of ${choices.join(', ')}; use a DeBERTa-v2/v3, BERT or DistilBERT model saved as safetensors, or export this ${config.model_type} model to ONNX`,
    );
  }

  async function build({ config, tokenizer, graph: destination }: ModelFiles): Promise<void> {
    options.onProgress({ stage: 'build', model });
    const drafts = (await readdir(entry)).filter((name) => name.startsWith('draft-'));
    await Promise.all(drafts.map((name) => rm(join(entry, name), { recursive: true, force: true })));
    const target = join(await mkdtemp(join(entry, 'draft-')), 'graph');
    await mkdir(target);
    const safetensors = join(folder, SAFETENSORS_FILE);
    const version = await options.build({ safetensors, tokenizer, config, precision: options.precision, target });
    // The builder runs from dist/, which may be older or newer than this code, and every install shares the cache.
    if (version !== GRAPH_VERSION)
      throw new Error("factmend's files are of two versions; start it again, in a clone after npm run build");
    // The user may overwrite their own while the model runs.
    if (isFolder) await copyFile(safetensors, join(target, SAFETENSORS_FILE));
    await rm(destination, { recursive: true, force: true });
    await rename(target, destination);
    await rm(join(target, '..'), { recursive: true });
  }

  async function readConfig(): Promise<ModelConfig> {
    return parseInput(modelConfigSchema, JSON.parse(await readFile(join(folder, CONFIG_FILE), 'utf8')), CONFIG_FILE);
  }

  async function stampOf(file: string): Promise<string> {
    const { size, mtimeMs } = await stat(join(folder, file));
    // A cache keeps its contents but not its times when it is copied into an image.
    return isFolder ? `${size} ${mtimeMs}` : `${size}`;
  }

  async function readManifest() {
    try {
      const manifest = manifestSchema.parse(JSON.parse(await readFile(join(entry, MANIFEST_FILE), 'utf8')));
      return manifest.stamp === (await stampOf(manifest.file)) ? manifest : undefined;
    } catch {
      return undefined;
    }
  }

  async function writeManifest(file: string) {
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(join(folder, file), { highWaterMark: 1 << 20 })) hash.update(chunk);
    const manifest = { file, sha256: hash.digest('hex'), stamp: await stampOf(file) };
    await mkdir(entry, { recursive: true });
    await writeFile(join(entry, MANIFEST_FILE), JSON.stringify(manifest));
    return manifest;
  }
}
