import type * as Ort from 'onnxruntime-web';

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
