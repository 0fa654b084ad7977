import type { Head } from './head.ts';
import { unpackHead } from './head-file.ts';
import index from './weights/index.json' with { type: 'json' };

export type HeadName = keyof typeof index;

/** For each shipped head, the SHA-256 of the encoder weights that it was trained on, and a hash of its own. */
export const SHIPPED_HEADS: Record<HeadName, { encoder: string | null; hash: string }> = index;

const FILES: Record<HeadName, () => Promise<{ default: unknown }>> = {
  english: () => import('./weights/english.json', { with: { type: 'json' } }),
  multilingual: () => import('./weights/multilingual.json', { with: { type: 'json' } }),
  'english-fluency': () => import('./weights/english-fluency.json', { with: { type: 'json' } }),
  'multilingual-fluency': () => import('./weights/multilingual-fluency.json', { with: { type: 'json' } }),
  portable: () => import('./weights/portable.json', { with: { type: 'json' } }),
};

/** A head that reads hidden states fits only the weights that it was trained on; any others get the portable one. */
export function headNameFor(encoderWeights: string): HeadName {
  return (['english', 'multilingual'] as const).find((name) => index[name].encoder === encoderWeights) ?? 'portable';
}

export function fluencyHeadFor(encoderWeights: string): HeadName | undefined {
  const name = headNameFor(encoderWeights);
  return name === 'english' || name === 'multilingual' ? `${name}-fluency` : undefined;
}

export async function loadHead(name: HeadName): Promise<Head> {
  return unpackHead((await FILES[name]()).default);
}
