import { spellNumber } from '../../../quantities/number-words.ts';
import { fromBase, isAmount, type Part, type Quantity } from '../../../quantities/quantity.ts';
import { nameUnit, UNITS } from '../../../quantities/units.ts';
import { sliceOf } from '../../../text/ranges.ts';
import { withCaseOf } from '../../../text/with-case-of.ts';
import { type Change, pick, type Rule, wordBefore } from '../change.ts';
import type { Grounds } from '../grounds.ts';
import { pinnedValues } from './pinned-values.ts';

const CONVERSIONS = new Map(
  `kilometer>mile mile>kilometer meter>foot foot>meter inch>centimeter centimeter>inch kilogram>pound pound>kilogram
  ounce>gram celsius>fahrenheit fahrenheit>celsius hour>minute minute>second week>day day>hour year>month hectare>acre
  acre>hectare liter>milliliter gallon>liter terabyte>gigabyte mile-per-hour>kilometer-per-hour`
    .split(/\s+/)
    .map((pair) => pair.split('>') as [string, string]),
);
/** After one of these, "about" or "more than" would not be English. */
const DETERMINER =
  /^(?:an?|the|all|its|his|her|their|these|those|only|just|first|last|next|past|top|other|age|aged|every|.*['’]s)$/;

const digits = (value: number) => value.toLocaleString('en');

/** Exact amounts that stand free in an English sentence, so that other words can take their place. */
function freeAmounts(grounds: Grounds): (Quantity & { number: Part })[] {
  const { text } = grounds.claim;
  return pinnedValues(grounds).flatMap(({ claimed, found }) => {
    const { number, unit, noun } = claimed;
    const isExact = [claimed, found].every((value) => isAmount(value) && !value.bound && !value.range);
    const isCounted = unit || (noun && /^ \p{Ll}+s\b/u.test(text.slice(claimed.end)));
    const before = wordBefore(text, claimed);
    const isFree =
      before && !DETERMINER.test(before) && !sliceOf(text, claimed).includes('-') && text[claimed.end] !== '-';
    return grounds.language === 'en' && number && number.value > 0 && isExact && isCounted && isFree
      ? [{ ...claimed, number }]
      : [];
  });
}

/** Digits to words, and words to digits. */
export const respellNumber: Rule = (grounds) =>
  freeAmounts(grounds).flatMap(({ number, kind, unit }): Change[] => {
    const written = sliceOf(grounds.claim.text, number);
    if (kind === 'money' || (unit && !unit.long)) return [];
    const other = /\d/.test(written) ? spellNumber(number.value, 'en') : digits(number.value);
    if (!other) return [];
    return [{ class: 'number', label: 'supported', edits: [{ ...number, replacement: withCaseOf(written, other) }] }];
  });

/** Converts rightly or wrongly in the same words, so that only the value tells which. */
export const convertUnit: Rule = (grounds, random) =>
  freeAmounts(grounds).flatMap(({ start, end, value, unit, alternative }): Change[] => {
    const target = UNITS.get(CONVERSIONS.get(unit?.id ?? '') ?? '');
    if (!target || alternative || /^\s*(?:\(|old|or )/.test(grounds.claim.text.slice(end))) return [];
    const isRight = random() < 0.6;
    const exact = fromBase(value, target) * (isRight ? 1 : random() < 0.5 ? 0.6 : 1.5);
    const amount = Number(exact.toPrecision(3));
    if (amount <= 1 || (target.dimension === 'duration' && amount > 200)) return [];
    const hedge = target.dimension === 'duration' ? '' : 'about ';
    const fault = `${digits(amount)} ${nameUnit(target, [amount], true, 'en')[0]}`;
    return [
      {
        class: 'number',
        label: isRight ? 'supported' : 'refuted',
        edits: [{ start, end, replacement: hedge + fault, fault }],
      },
    ];
  });

/** Rounds a value or sets a bound beside it, truly or falsely. */
export const boundValue: Rule = (grounds, random) =>
  freeAmounts(grounds).flatMap((claimed): Change[] => {
    const { start, end, number } = claimed;
    const { text } = grounds.claim;
    const size = 10 ** Math.floor(Math.log10(number.value) - (/^1\d\d/.test(String(number.value)) ? 1 : 0));
    const [below, above] = [Math.ceil(number.value / size - 1) * size, Math.floor(number.value / size + 1) * size];
    const rounded = Number(number.value.toPrecision(number.value < 100 && Number.isInteger(number.value) ? 1 : 2));
    const [more, less] = [pick(['more than', 'over'], random), pick(['less than', 'under'], random)];
    const options = [
      { words: more, value: below, holds: true },
      { words: less, value: above, holds: true },
      { words: more, value: above, holds: false },
      { words: less, value: below, holds: false },
      ...(rounded !== number.value && Math.abs(rounded / number.value - 1) < 0.05
        ? [
            { words: pick(['about', 'roughly', 'around'], random), value: rounded, holds: true },
            { words: pick(['about', 'roughly', 'around'], random), value: rounded + 4 * size, holds: false },
          ]
        : []),
    ];
    const option = pick(options, random);
    if (!option || number.value < 11 || !below || (claimed.kind === 'percent' && option.value >= 100)) return [];
    const replacement = `${option.words} ${text.slice(start, number.start)}${digits(option.value)}${text.slice(number.end, end)}`;
    return [
      { class: 'arithmetic', label: option.holds ? 'supported' : 'refuted', edits: [{ start, end, replacement }] },
    ];
  });
