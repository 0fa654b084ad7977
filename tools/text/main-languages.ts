import { groupBy } from '../lists/group-by.ts';
import { detectLanguage } from './detect-language.ts';

/** A language with less of the texts than this is more likely a slip of the detector. */
const SHARE = 0.05;

export function mainLanguages(texts: string[]): string[] {
  return [...groupBy(texts, detectLanguage)].flatMap(([language, own]) =>
    own.length >= SHARE * texts.length ? language : [],
  );
}
