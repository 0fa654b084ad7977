/** Tensors by name, as they pass between threads. */
export type Values = Record<string, { data: Float32Array | BigInt64Array; dims: readonly number[] }>;

export const buffersOf = (values: Values) => Object.values(values).map(({ data }) => data.buffer as ArrayBuffer);

const nowhere = new MessageChannel().port1;
nowhere.close();

/** Frees their memory now. A lane makes so little other garbage that the collector lets 60 MB of them pile up. */
export const release = (values: Values) => nowhere.postMessage(null, buffersOf(values));
