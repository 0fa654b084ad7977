import { lexiconFor } from '../../quantities/lexicon.ts';
import { type Quantity, tidy } from '../../quantities/quantity.ts';
import { currencyOf } from '../../quantities/units.ts';
import { applyEdits } from '../../text/edits.ts';
import { findNumberFields, type Recounter } from './recounter.ts';

const SAYS_MINOR = /[ _]?\(?(?:in )?(?<!\p{L}|per )(?:cents?|pence|pennies|minor(?: units?)?)(?!\p{L})\)?/iu;
const NAMES_MONEY = /\b(?:amount|price|(?:sub)?total|cost|fee|balance|tax|refund(?:ed)?|charge|shipping)\b/i;
const COUNTS_ELSE = /\b(?:id|number|count|quantity|items|days|rate|percent|points|dollars|euros|pounds)\b/i;
/** Payment services keep minor units under this name. */
const USUALLY_MINOR = /\bamount\b/i;
/** A wrong price is seldom further than this factor from the right one. */
const NEAR = 3;

/** A record's 4999 as $49.99. A sum in prose has its unit, and means what it says. */
export const recountMinorUnits: Recounter = ({ quantities }, { text, language }) => {
  const prices = quantities.filter(({ kind, value }) => kind === 'money' && value);
  const [{ unit } = { unit: undefined }] = prices;
  if (!unit) return {};
  const currency = /\bcurrency(?: code)?: ([a-z]{3})\b/i.exec(text)?.[1] ?? currencyOf(unit);
  const format = new Intl.NumberFormat(lexiconFor(language).language, { style: 'currency', currency });
  const factor = 10 ** (format.resolvedOptions().maximumFractionDigits ?? 0);
  if (factor === 1) return {};

  const showsCents = ({ step }: Quantity) => step < 1;
  const isExact = (price: Quantity, value: number) => tidy(price.value * factor) === value;
  const isNear = (a: number, b: number) => Math.abs(Math.log(Math.abs(a / b))) <= Math.log(NEAR);
  const fields = findNumberFields(text).filter(
    ({ label, value }) =>
      SAYS_MINOR.test(label) ||
      (!COUNTS_ELSE.test(label) &&
        (NAMES_MONEY.test(label) || prices.some((price) => price.value % 1 && isExact(price, value)))),
  );
  const unmarked = fields.filter(({ label }) => !SAYS_MINOR.test(label));
  const pairs = unmarked.flatMap((field) => prices.map((price) => ({ ...field, price })));
  const likely = pairs.filter(({ label, price }) => showsCents(price) || USUALLY_MINOR.test(label));
  const isMajor = pairs.some(({ price, value }) => isNear(price.value, value));
  // One record keeps all its sums in one way.
  const isMinor = likely.some(
    ({ price, value }) => isExact(price, value) || (!isMajor && isNear(price.value * factor, value)),
  );

  const edits = fields
    .filter((field) => isMinor || !unmarked.includes(field))
    .map(({ label, value, ...range }) => ({
      ...range,
      replacement: `${label.replace(SAYS_MINOR, '').trim() || 'amount'}: ${format.format(value / factor)}`,
    }));
  const doubted = pairs.filter(
    (pair) => isExact(pair.price, pair.value) || (!isMajor && likely.includes(pair) && pair.value > pair.price.value),
  );
  return { text: applyEdits(text, edits), doubted: isMinor ? [] : doubted.map(({ price }) => price) };
};
