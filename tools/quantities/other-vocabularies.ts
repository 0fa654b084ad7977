import type { Vocabulary } from './vocabulary.ts';

export const OTHER_VOCABULARIES: Record<string, Vocabulary> = {};
