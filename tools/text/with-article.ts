import type { Replacement } from '../../domain/text.ts';

const VOWEL_SOUND = /^(?!one|once|eu|uni|u[bcfklrst][aeiou])(?:8|(?:11|18)(?!\d)|18\d\d\b|[aeiou]|hour|hon[eo]|heir)/i;
/** Initials are read letter by letter. */
const VOWEL_LETTER = /^[AEFHILMNORSX]/;

/** Widens an English edit to mend the article before it: "a 14-day trial" becomes "an 8-day trial". */
export function withArticle(text: string, edit: Replacement, language: string): Replacement {
  const { start, replacement } = edit;
  const [, article, gap = ''] =
    /(?:^|[\s(])([Aa]n?)( [*_$£€]{0,3})$/.exec(text.slice(Math.max(0, start - 8), start)) ?? [];
  if (language !== 'en' || !article || /^[$£€]/.test(replacement)) return edit;
  const sound = /^[A-Z]{2,3}\b/.test(replacement) ? VOWEL_LETTER : VOWEL_SOUND;
  const fitting = article.charAt(0) + (sound.test(replacement) ? 'n' : '');
  if (article === fitting) return edit;
  return { ...edit, start: start - gap.length - article.length, replacement: fitting + gap + replacement };
}
