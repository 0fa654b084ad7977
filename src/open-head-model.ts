import { FactmendError } from '../domain/errors.ts';
import type { Encoders, LocalEncoder } from '../tools/inference/encoders.ts';
import type { ModelUse } from '../tools/inference/models/model-config.ts';

/** The model that a head reads: the one that is set if it has the same weights, else the one it was trained on. */
export async function openHeadModel(
  encoders: Encoders,
  use: ModelUse,
  setting: string,
  origin: { model: string; encoder: string },
): Promise<LocalEncoder> {
  for (const model of new Set([setting, origin.model])) {
    const encoder = await encoders.open(model, use);
    if (encoder.weights === origin.encoder) return encoder;
  }
  const message = `${origin.model} has other weights than the head was trained on. Make a new one with factmend train.`;
  throw new FactmendError('model-unavailable', message);
}
