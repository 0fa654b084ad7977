import type { Lexicon } from './lexicon.ts';
import { spellEnglishOrdinal, spellNumber } from './number-words.ts';
import { isCapitalized } from './tokens.ts';

const ORDINAL_SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

export function matchCase(word: string, model: string): string {
  if (model.length > 1 && model === model.toUpperCase() && isCapitalized(model)) return word.toUpperCase();
  return isCapitalized(model) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

/** Writes `value` the way `model` writes `modelValue`. Words give way to digits where they would be clumsy. */
export function writeNumber(value: number, model: string, modelValue: number, lexicon: Lexicon): string | undefined {
  if (/\d/.test(model)) return writeDigits(value, model, modelValue, lexicon);
  const { language } = lexicon;
  const word = language === 'zh' ? spellChinese(value) : spellNumber(value, language);
  // Outside English and Chinese, a word that ends in "one" agrees with its noun, and Russian numbers take cases.
  const isInflected =
    language === 'ru'
      ? model.toLowerCase() !== spellNumber(modelValue, 'ru') || /(один|два)$/.test(word ?? '')
      : /(eins|un|uno)$/.test(word ?? '') && language !== 'en';
  return word && !isInflected ? matchCase(word, model) : writeDigits(value, '', 0, lexicon);
}

function spellChinese(value: number): string | undefined {
  if (value === 2) return '两';
  return value > 99 && value < 1000 && value % 100 === 0 ? `${spellChinese(value / 100)}百` : spellNumber(value, 'zh');
}

function writeDigits(
  value: number,
  model: string,
  modelValue: number,
  { language, decimal }: Lexicon,
): string | undefined {
  const [whole = '', fraction = ''] = String(Math.abs(value)).split('.');
  if (!/^\d+$/.test(whole + fraction) || fraction.length > 6) return undefined;
  const wholeDigits = String(Math.trunc(Math.abs(modelValue))).length;
  const marks = model.replace(/^\D+/, '').match(/\D/g) ?? [];
  const hasDecimals = model.replace(/\D/g, '').length > wholeDigits && /[.,]/.test(marks.at(-1) ?? '');
  const point = (hasDecimals && marks.at(-1)) || decimal;
  const usualGroup =
    point === decimal && whole.length > (language === 'en' ? 3 : 4) ? (10_000).toLocaleString(language).charAt(2) : '';
  const group = wholeDigits > 3 ? (marks.length > Number(hasDecimals) && marks[0]) || '' : usualGroup;
  // Prices keep their two decimals.
  const decimals =
    hasDecimals && /\D\d\d$/.test(model) && (fraction || model.endsWith('00')) ? fraction.padEnd(2, '0') : fraction;
  const sign = value < 0 ? (/^[−–]/.exec(model)?.[0] ?? '-') : '';
  return sign + whole.replace(/\B(?=(\d{3})+$)/g, group) + (decimals && point + decimals);
}

/** Also for the day of a month, which may be a plain number. */
export function writeOrdinal(value: number, model: string, { language }: Lexicon, padded = false): string | undefined {
  const suffix = /^\d+(.*)$/s.exec(model)?.[1];
  if (suffix === undefined) {
    const word =
      language === 'en' ? spellEnglishOrdinal(value) : language === 'zh' ? spellNumber(value, 'zh') : undefined;
    return word && matchCase(word, model);
  }
  if (!suffix) return String(value).padStart(padded || model.startsWith('0') ? 2 : 1, '0');
  if (language === 'en')
    return value + (ORDINAL_SUFFIXES[new Intl.PluralRules('en', { type: 'ordinal' }).select(value)] ?? 'th');
  // The French "first" shows its gender.
  return language === 'fr' ? (value === 1 ? undefined : `${value}e`) : value + suffix;
}
