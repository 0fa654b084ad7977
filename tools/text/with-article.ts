import type { Replacement } from '../../domain/text.ts';

const VOWEL_SOUND = /^(?!one|once|eu|uni|u[bcfklrst][aeiou])(?:8|(?:11|18)(?!\d)|18\d\d\b|[aeiou]|hour|hon[eo]|heir)/i;
/** Initials are read letter by letter. */
const VOWEL_LETTER = /^[AEFHILMNORSX]/;

/** Widens an edit to mend the word before it: "a 14-day trial" becomes "an 8-day trial", and "de Paul" "d'Anne". */
export function withArticle(text: string, edit: Replacement, language: string): Replacement {
  const { start, replacement } = edit;
  if (language === 'fr') return withElision(text, edit);
  const [, article, gap = ''] =
    /(?:^|[\s(])([Aa]n?)( [*_$£€]{0,3})$/.exec(text.slice(Math.max(0, start - 8), start)) ?? [];
  if (language !== 'en' || !article || /^[$£€]/.test(replacement)) return edit;
  const sound = /^[A-Z]{2,3}\b/.test(replacement) ? VOWEL_LETTER : VOWEL_SOUND;
  const fitting = article.charAt(0) + (sound.test(replacement) ? 'n' : '');
  if (article === fitting) return edit;
  return { ...edit, start: start - gap.length - article.length, replacement: fitting + gap + replacement };
}

function withElision(text: string, edit: Replacement): Replacement {
  const [before = '', stem = ''] =
    /\b(d|qu)(?:e |['’])$/i.exec(text.slice(Math.max(0, edit.start - 5), edit.start)) ?? [];
  const isVowel = /^[aeiouàâéèêîô]/i.test(edit.replacement);
  if (!stem || isVowel !== before.endsWith(' ')) return edit;
  const word = stem + (isVowel ? (text.includes('’') ? '’' : "'") : 'e ');
  return { ...edit, start: edit.start - before.length, replacement: word + edit.replacement };
}
