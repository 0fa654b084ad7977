import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type * as Ort from 'onnxruntime-web';
import { weightsOf } from './models/layout.ts';

export interface Runtime {
  kind: 'native' | 'wasm';
  ort: typeof Ort;
}

/** npm drops the optional native runtime when its install script fails, so the WebAssembly build stands in. */
export async function loadRuntime(threads: number): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  // Named through a variable so that the build does not need the optional package's types.
  const nativePackage = 'onnxruntime-node';
  try {
    return { kind: 'native', ort: await import(nativePackage) };
  } catch {
    const ort = await import('onnxruntime-web');
    ort.env.wasm.numThreads = threads;
    return { kind: 'wasm', ort };
  }
}

export async function createSession(
  graph: string,
  { kind, ort }: Runtime,
  settings: Ort.InferenceSession.SessionOptions,
): Promise<Ort.InferenceSession> {
  const options = { ...settings, logSeverityLevel: 4 as const };
  if (kind === 'native') return ort.InferenceSession.create(graph, options);
  // WebAssembly cannot open files itself.
  const weights = weightsOf(graph);
  const externalData = existsSync(weights) ? [{ path: basename(weights), data: await readFile(weights) }] : [];
  return ort.InferenceSession.create(await readFile(graph), { ...options, externalData });
}
