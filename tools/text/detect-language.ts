import { francAll } from 'franc-min';
import { ces, deu, eng, fra, ind, ita, nld, pol, por, ron, spa, swe, tur, vie } from 'stopword';
import { isInDictionary } from './find-named-subjects.ts';

const SAMPLE_LENGTH = 4000;
const FEW_WORDS = 8;
const NOT_PROSE = /```[^`]*(?:```|$)|`[^`\n]*`|https?:\/\/\S+|<think>.*?<\/think>/gs;
/** "Rio de la Plata" is at home in any language. */
const INSIDE_NAME = /(?<=\p{Lu}\p{Ll}{1,20}) (?:(?:de|del|di|da|du|la|las|los|van|von|der) ){1,2}(?=\p{Lu})/gu;

/** Keyed by the ISO 639-3 codes that franc answers with. */
const LATIN = new Map(
  Object.entries({
    deu,
    fra,
    spa: [...spa, 'es', 'son', 'fue', 'está', 'tiene'],
    ita,
    por,
    nld,
    pol,
    ces,
    ron,
    swe,
    tur,
    vie,
    ind,
  }).map(([code, words]) => [code, new Set(words)]),
);
const ENGLISH = new Set(eng);
/** Letters that Russian lacks. */
const OTHER_CYRILLIC = /[іїєґўђјљњћџәғқңөұү]/i;

/** The primary subtag of a text's language. It is "en" unless the text shows clearly that it is something else. */
export function detectLanguage(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH).replace(NOT_PROSE, ' ').replace(INSIDE_NAME, ' ');
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  // Capitalised words are left out: names say nothing of the language round them.
  const words: string[] = sample.match(/(?<![\p{L}\p{N}])\p{Ll}+/gu) ?? [];
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const latin = words.filter((word) => /^[a-z]/.test(word)).length;
  const unspaced = count(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu);
  const otherScripts = count(
    /(?:(?![\p{sc=Latin}\p{sc=Han}\p{sc=Greek}\p{sc=Common}])\p{L}\p{M}*)+|\p{sc=Greek}{3,}/gu,
  );

  if (unspaced / 2 + otherScripts > latin + 2 * english) {
    if (unspaced >= otherScripts) return count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) > unspaced / 10 ? 'ja' : 'zh';
    if (/\p{sc=Cyrillic}/u.test(sample) && !OTHER_CYRILLIC.test(sample)) return 'ru';
    if (/[їєґ]/.test(sample)) return 'uk';
    if (count(/\p{sc=Greek}{3,}/gu) > otherScripts / 2) return 'el';
    const [code = 'und'] = francAll(sample.replace(/\p{sc=Latin}/gu, ''), { minLength: 1 })[0] ?? [];
    return toSubtag(code);
  }

  // Trigrams alone misjudge short texts, so the language must also show in the function words.
  const accented = words.some((word) => /[^a-z]/.test(word)) || /[¿¡]/.test(sample) ? 1 : 0;
  const opener = /\p{L}+/u.exec(sample)?.[0].toLowerCase() ?? '';
  const distinct = [...new Set([opener, ...words])].filter((word) => word.length > 1);
  let best = { code: 'eng', hits: Math.max(1, distinct.filter((word) => ENGLISH.has(word)).length) };
  let hinted: string | undefined;
  for (const [code] of francAll(sample, { only: ['eng', ...LATIN.keys()] }).slice(0, 3)) {
    if (code === 'eng') break;
    const own = distinct.filter((word) => LATIN.get(code)?.has(word) && !ENGLISH.has(word));
    const hits = accented + own.length;
    if (hits === best.hits && own.length && isForeign(words, own)) hinted ??= code;
    if (hits > best.hits && hits >= distinct.length / 12) best = { code, hits };
  }
  return toSubtag(best.code === 'eng' ? (hinted ?? 'eng') : best.code);
}

/** A short sentence may have one function word only. It is enough when English lacks most of the other words. */
function isForeign(words: string[], own: string[]): boolean {
  const rest = words.filter((word) => word.length > 2 && !own.includes(word));
  return rest.length <= FEW_WORDS && 2 * rest.filter((word) => !isInDictionary(word)).length > rest.length;
}

function toSubtag(code: string): string {
  return code === 'und' ? 'en' : new Intl.Locale(code).language;
}
