import { isChangeable, timeOf } from '../moments/changeable.ts';
import { labelShare } from '../ontology/label-share.ts';
import { tagWords } from '../text/tag-words.ts';
import { findTerms } from '../text/words.ts';
import { isStatedBy } from './compare-value.ts';
import { isAnAddition, isConditional, isOfSeveral, type Triple } from './is-of-more.ts';
import type { GraphMention, Statement } from './read-statement.ts';

const OTHER_TIME =
  /(?<!\p{L})(?:former(?:ly)?|previous(?:ly)?|ex-|once|used to|until|original(?:ly)?|initially|at first|ago|(?:last|next) (?:year|month|week)|will|бывш\p{L}+|раньше|ранее|будет)(?!\p{L})/iu;
const DIFFERENCE = {
  before: /(?<!\p{L})(?:by|saves?|another|extra|additional|further|(?:discount|increase|rise|drop) of|на|ещ[её]) $/iu,
  after:
    /^(?: \p{L}+)? (?:more|less|fewer|extra|off|new|of (?:them|whom|which|its)|\p{L}+er than|больше|меньше|дороже|дешевле)(?!\p{L})/iu,
};
const NARROWING = /^(?: \p{Ll}+){0,2} (?:in|at|for|from|on|with|в|на|для)(?: the| its)? $/u;
/** "The cost of X" is still about X itself, and "the delivery of X" is not. */
const OWN_ASPECT =
  /^(?:cost|price|number|total|size|amount|count|city|town|company|country|state|model|area|mass|staff|workforce)$/i;

/**
 * Whether the statement speaks of a part, a difference or another time, and so not of the value that the graph holds.
 * The NLI model lets most of these pass.
 */
export function isQualified(read: Statement, triple: Triple): boolean {
  const { statement, language } = read;
  const { value } = triple;
  if (language === 'en' && (value.quantity ? isOfAPart(read, triple) : isOfAnObject(read, triple))) return true;
  if (language === 'en' && (isAnAddition(read, triple) || isOfAnAccessory(read, triple))) return true;
  if (isOfAnother(read, triple) || isOfSeveral(read, triple) || isConditional(read, triple)) return true;
  if (value.quantity?.kind === 'date' && !value.quantity.range) return false;
  if (OTHER_TIME.test(statement) || isDatedOtherwise(read, triple)) return true;
  if (!value.quantity) return false;
  const { start, end, range } = value.quantity;
  if (range || DIFFERENCE.before.test(statement.slice(0, start)) || DIFFERENCE.after.test(statement.slice(end)))
    return true;
  const next = read.mentions[read.mentions.indexOf(value) + 1];
  return !!next && NARROWING.test(statement.slice(value.end, next.start)) && !isStated(read, triple, next);
}

function isStated({ language }: Statement, { subject }: Triple, mention: GraphMention): boolean {
  return subject.nodes.some(
    (node) => mention.nodes.includes(node) || node.edges.some((edge) => isStatedBy(mention, edge, language)),
  );
}

/** "In 2014, it had 300 employees." */
function isDatedOtherwise(read: Statement, triple: Triple): boolean {
  const { statement, language, mentions } = read;
  const { value } = triple;
  const isDated = mentions.some(
    (other) => other !== value && other.quantity?.kind === 'date' && !isStated(read, triple, other),
  );
  const mayChange = !!value.quantity || isChangeable(statement, value, language);
  return isDated && mayChange && typeof timeOf(statement, value, language) === 'object';
}

/** "X is in Leipzig, which was founded in 1165." */
function isOfAnother({ statement, mentions }: Statement, { subject, value }: Triple): boolean {
  const previous = mentions[mentions.indexOf(value) - 1];
  if (!previous || previous.quantity || previous.nodes.some((node) => subject.nodes.includes(node))) return false;
  return /^,? (?:which|who|whose|котор\p{L}+) [^,;]*$/u.test(statement.slice(previous.end, value.start));
}

/** "The delivery of X costs $5", "X's battery weighs 40 g". */
function isOfAPart({ statement, mentions }: Statement, { subject, relation, value }: Triple): boolean {
  if (mentions.some(({ start, quantity }) => quantity && start > subject.start && start < value.start)) return false;
  const words = tagWords(statement);
  const before = words
    .filter(({ end }) => end <= subject.start && !/^the$/i.test(statement.slice(end - 3, end)))
    .slice(-2);
  const after = words.filter(({ start, text }) => start >= subject.end && !/^['’]s$/.test(text));
  const owned = /^(?:of|for)$/.test(before[1]?.text ?? '') && subject.start < value.start ? before.slice(0, 1) : [];
  const owning = /^['’]s /.test(statement.slice(subject.end))
    ? after.slice(
        0,
        Math.max(
          0,
          after.findIndex(({ tag }) => tag !== 'NOUN' && tag !== 'ADJ'),
        ),
      )
    : [];
  const nouns = [...owned, ...owning].filter(({ tag }) => tag === 'NOUN' || tag === 'PROPN').map(({ text }) => text);
  return (
    nouns.length > 0 &&
    !nouns.some((noun) => OWN_ASPECT.test(noun)) &&
    !labelShare(relation, findTerms(nouns.join(' '), 'en'), 'en')
  );
}

/** "The X filter costs $9", "Shipping the X costs $5". "The X laptop" is X, if the graph calls it one. */
function isOfAnAccessory({ statement, mentions }: Statement, { subject, relation, value }: Triple): boolean {
  if (!subject.end || mentions[mentions.indexOf(subject) + 1] !== value) return false;
  if (value.quantity?.kind !== 'money' && value.quantity?.kind !== 'measure') return false;
  if (/^(?!Buying)\p{L}+ing (?:the |an? |your )?$/u.test(statement.slice(0, subject.start))) return true;
  // The tagger takes "costs" for a noun, so a noun counts only if a verb can still follow it.
  const [noun, verb] = tagWords(statement).filter(({ start, end }) => start >= subject.end && end <= value.start);
  if (noun?.tag !== 'NOUN' || !/^(?:VERB|AUX|NOUN)$/.test(verb?.tag ?? '') || OWN_ASPECT.test(noun.text)) return false;
  const kinds = findTerms(subject.nodes.flatMap(({ classes }) => classes).join(' '), 'en');
  const terms = findTerms(noun.text, 'en');
  return ![...terms].some((term) => kinds.has(term)) && !labelShare(relation, terms, 'en');
}

/** "X has an office in Bergen" places the office. */
function isOfAnObject({ statement }: Statement, { relation, value }: Triple): boolean {
  const words = tagWords(statement).filter(({ end }) => end <= value.start);
  const clause = words.slice(
    Math.max(
      0,
      words.findLastIndex(({ tag }) => tag === 'VERB' || tag === 'AUX'),
    ),
  );
  const text = statement.slice(clause[0]?.start, value.start);
  const hasObject = /^(?:VERB|AUX)(?: DET| NUM)?(?: ADJ)*(?: NOUN)+ ADP(?: DET)?$/.test(
    clause.map(({ tag }) => tag).join(' '),
  );
  return hasObject && !/^(?:is|are|was|were|being) /i.test(text) && !labelShare(relation, findTerms(text, 'en'), 'en');
}
