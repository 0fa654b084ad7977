import type { Range } from '../../domain/text.ts';
import { sameSort } from './compare-quantities.ts';
import { type Lexicon, nameScale, scaleFactors } from './lexicon.ts';
import { fromBase, type Quantity, tidy, type WrittenUnit, writtenAmount } from './quantity.ts';
import { LETTER_SCALES } from './read-amount.ts';
import { currencyOf, isIntlUnit, nameUnit, UNITS } from './units.ts';
import { writeNumber } from './write-number.ts';

/** An edit whose wording may not be known. */
export interface Draft extends Range {
  replacement: string | undefined;
}

export const draft = ({ start, end }: Range, replacement: string | undefined): Draft => ({ start, end, replacement });

const GENITIVE = /(?:^|\s)(до|от|около|более|менее|больше|меньше|свыше|старше|младше|из|с|для|после|течение) \**$/i;

const decimalsOf = (value: number) => String(value).split('.')[1]?.length ?? 0;

export function restateAmount(text: string, claimed: Quantity, found: Quantity, lexicon: Lexicon): Draft[] | undefined {
  const { number, scale } = claimed;
  if (!number) return undefined;
  const unit = chooseUnit(claimed, found);
  const amount = unit && found.unit ? fromBase(found.value, unit) : writtenAmount(found);
  const model = text.slice(number.start, number.end);
  if (claimed.compound) return [draft(number, writeWhole(amount, unit ?? found.unit, model, lexicon))];

  if (claimed.unit && claimed.kind === 'money' && claimed.unit.factor < 1 && unit?.factor === 1) {
    const symbol =
      lexicon.language === 'en' ? nameUnit({ ...unit, id: currencyOf(unit) }, [1], false, 'en')[0] : undefined;
    return [draft({ start: number.start, end: claimed.unit.end }, symbol?.concat(amount.toFixed(2)))];
  }

  const factor = chooseScale(amount, claimed, lexicon.language);
  const count = tidy(amount / factor);
  const changesUnit = unit !== claimed.unit;
  // The other end of a range leans on this one's unit and scale.
  if (claimed.range && (changesUnit || factor !== (scale?.value ?? 1))) return undefined;
  const isPrice = claimed.kind === 'money' && factor === 1 && decimalsOf(count) === 1;
  const written = count === number.value ? model : writeNumber(count, model, number.value, lexicon);
  const drafts = [draft(number, isPrice ? written?.replace(/[.,]\d$/, '$&0') : written)];
  if (scale && scale.end <= claimed.end) {
    drafts.push(
      factor === 1
        ? draft({ start: number.end, end: scale.end }, '')
        : draft(scale, writeScale(text, claimed, factor, count, lexicon.language)),
    );
  }
  const rules = new Intl.PluralRules(lexicon.language);
  const form = (n: number, scaled: boolean) => (scaled ? rules.select(100) : rules.select(n));
  const forms = [form(amount, factor > 1), form(writtenAmount(claimed), scale !== undefined)];
  // After these, Russian takes the genitive, which has one form for every count but those that end in one.
  const isGenitive =
    lexicon.language === 'ru' && GENITIVE.test(text.slice(Math.max(0, number.start - 12), number.start));
  if (
    isGenitive &&
    (forms.includes('one') || forms.includes('other')) &&
    forms[0] !== forms[1] &&
    (claimed.unit?.long || claimed.noun || scale)
  )
    return undefined;
  if (isGenitive) return changesUnit || factor !== (scale?.value ?? 1) ? undefined : drafts.slice(0, 1);
  const changesForm = forms[0] !== forms[1];
  if (claimed.unit && unit && claimed.unit.end <= claimed.end && (changesUnit || (changesForm && claimed.unit.long))) {
    drafts.push(
      draft(claimed.unit, writeUnit(text, claimed.unit, unit, factor > 1 ? 100 : amount, claimed, lexicon.language)),
    );
  }
  // Only English nouns can be made to agree afterwards.
  return claimed.noun && changesForm && text[number.end] !== '-' && lexicon.language !== 'en' ? undefined : drafts;
}

/** The claim's unit stays unless it is the fault, or the value would be ugly in it. */
function chooseUnit(claimed: Quantity, found: Quantity): WrittenUnit | undefined {
  if (!claimed.unit || !found.unit || claimed.unit.id === found.unit.id) return claimed.unit;
  if (!sameSort(claimed, found)) return found.unit;
  if (claimed.kind === 'money' && (claimed.unit.factor === 1 || found.value < 1)) return claimed.unit;
  if (writtenAmount(claimed) === writtenAmount(found)) return found.unit;
  const amount = fromBase(found.value, claimed.unit);
  const isNeat =
    amount >= 1 &&
    amount < Math.max(100, writtenAmount(claimed) * 2) &&
    decimalsOf(amount) <= (claimed.unit.dimension === 'duration' ? 0 : 1);
  return isNeat && claimed.kind !== 'money' ? claimed.unit : found.unit;
}

function chooseScale(amount: number, { scale, range }: Quantity, language: string): number {
  if (!scale) return 1;
  if (range) return scale.value;
  const fits = (factor: number) => {
    const count = Math.abs(tidy(amount / factor));
    return (
      count >= 1 &&
      count < (language === 'zh' ? 10_000 : 1000) &&
      decimalsOf(count) <= (factor < 1e4 ? (factor < 1000 ? 0 : 1) : 3)
    );
  };
  const others = scaleFactors(language).filter((factor) => factor > 1000);
  return [scale.value, ...others].find(fits) ?? 1;
}

function writeScale(
  text: string,
  { scale, number }: Quantity,
  factor: number,
  count: number,
  language: string,
): string | undefined {
  const model = text.slice(scale?.start, scale?.end);
  const isSame = factor === scale?.value;
  if (language !== 'zh' && model.length <= 2 && !isSame) {
    const letter = [...LETTER_SCALES].find(([, value]) => value === factor)?.[0];
    return model === model.toUpperCase() ? letter?.toUpperCase() : letter === 'b' ? 'bn' : letter;
  }
  const display = (['long', 'short'] as const).find(
    (width) =>
      nameScale(scale?.value ?? 1, number?.value ?? 1, width, language)?.replace('.', '') === model.replace('.', ''),
  );
  if (display && !(isSame && display === 'short')) return nameScale(factor, count, display, language);
  const rules = new Intl.PluralRules(language);
  return isSame && (language !== 'ru' || display || rules.select(count) === rules.select(number?.value ?? 1))
    ? model
    : undefined;
}

function writeUnit(
  text: string,
  old: WrittenUnit,
  unit: WrittenUnit,
  amount: number,
  claimed: Quantity,
  language: string,
): string | undefined {
  const model = text.slice(old.start, old.end);
  // In "a 14-day trial" the unit stays singular.
  const isAttribute = text[old.start - 1] === '-';
  const count = isAttribute ? 1 : amount;
  if (language === 'en' && unit.id === old.id && !/^(foot|feet|inch|centur|pen|perce|per |degree)/i.test(model)) {
    return /^(yen|yuan)$/.test(model) ? model : model.replace(/s$/, '') + (count === 1 ? '' : 's');
  }
  if (unit.id === 'point')
    return language === 'en' ? `${old.long ? '' : ' '}percentage point${count === 1 ? '' : 's'}` : undefined;
  if (unit.dimension === 'money' && unit.id !== old.id) {
    const currency = UNITS.get(currencyOf(unit));
    if (!currency || old.factor !== 1) return undefined;
    return /^[A-Z]{3}$/.test(model)
      ? currency.id
      : nameUnit(currency, [amount], old.long, old.long ? language : 'en')[0];
  }
  if (!old.long) return isIntlUnit(unit) ? nameUnit(unit, [1], false, language)[0] : unit.id;
  if (language === 'en' && !isIntlUnit(unit)) return /^[a-z]{4}/.test(unit.id) ? undefined : unit.id;
  const locale = language === 'en' && /tres?$/.test(model) ? 'en-GB' : language;
  const name = (named: WrittenUnit, n: number) => nameUnit(named, [n], true, locale)[0]?.replace(/^российск\S+ /, '');
  // Intl knows only the plain case, so another one in the answer cannot be matched.
  const isPlain = !/ru|de/.test(language) || name(old, claimed.scale ? 100 : writtenAmount(claimed)) === model;
  const named = isPlain ? name(unit, count) : undefined;
  // "Минута" may have to be "минуту".
  return language === 'ru' && count % 10 === 1 && /[ая]$/.test(named ?? '') ? undefined : named;
}

/** For "an hour and a half" or "a third", which have no one number to change. */
function writeWhole(
  amount: number,
  unit: WrittenUnit | undefined,
  model: string,
  lexicon: Lexicon,
): string | undefined {
  if (!unit) return undefined;
  if (unit.id === 'percent') return writeNumber(amount, '0', 0, lexicon)?.concat('%');
  const [name] = nameUnit(unit, [amount], unit.long, lexicon.language);
  const number = writeNumber(amount, /^\d/.test(model) ? '0' : model, 0, lexicon);
  return name && number && lexicon.language !== 'ru'
    ? [number, name].join(lexicon.language === 'zh' ? '' : ' ')
    : undefined;
}
