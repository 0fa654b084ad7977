import index from './weights/index.json' with { type: 'json' };

type Language = keyof typeof index;

/** For each language, the SHA-256 of the encoder weights that its head was trained on, and a hash of the head. */
export const SHIPPED_HEADS: Record<Language, { encoder: string; hash: string }> = index;

const FILES: Record<Language, () => Promise<{ default: unknown }>> = {
  en: () => import('./weights/en.json', { with: { type: 'json' } }),
  ru: () => import('./weights/ru.json', { with: { type: 'json' } }),
};

/** A head, with what is known of it before it is read. */
export interface KnownHead {
  encoder: string;
  hash: string;
  read(): Promise<unknown>;
}

export function shippedHeadFor(language: string): KnownHead | undefined {
  if (!Object.hasOwn(index, language)) return undefined;
  return { ...index[language as Language], read: async () => (await FILES[language as Language]()).default };
}
