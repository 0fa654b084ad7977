import type { Range, Replacement } from '../../../../domain/text.ts';
import { flipNegation, hasNegation } from '../../../text/flip-negation.ts';
import { wordSet } from '../../../text/lexicon.ts';
import { type Opposition, oppositesOf, oppositionOf } from '../../../text/opposites.ts';
import { sliceOf } from '../../../text/ranges.ts';
import { withArticle } from '../../../text/with-article.ts';
import { findWords } from '../../../text/words.ts';
import { type Change, editQuote, type Rule, wordBefore } from '../change.ts';
import type { ReasoningClass } from '../classes.ts';
import { agreement, coverage, type Grounds, parse } from '../grounds.ts';

const CLASS_OF: Record<Opposition, ReasoningClass> = {
  antonym: 'paraphrase',
  comparison: 'comparison',
  modal: 'qualifier',
  quantifier: 'qualifier',
};
/** Words with a common second sense, or whose first opposite would follow from them or not be English. */
const UNSAFE =
  wordSet(`all no with like likes end ends fire fires fired contract contracts cause causes caused causing support
  left leave leaves leaving close present light long last first old most least both neither must great major hard open drop
  pass passed passing include includes included including known certain able start starting stop add adding later latest
  fall top cool true limited many over under different common raised best early late earlier public foreign ending joined`);
/** After one of these a clause is not asserted, or holds for only some, so that its opposite may hold too. */
const HEDGE =
  /\b(?:if|when|whenever|unless|whether|until|once|who|which|that|where|what|how|why|some|others?|many|several|sometimes|or|may|might|could|to)\b/i;

/** The best passage, with the place where it has the claim's word at `range` in like surroundings. */
function pin({ claim, passages, language }: Grounds, range: Range) {
  const [best] = passages;
  const term = claim.words.find(({ start }) => start === range.start)?.term;
  if (!best || language !== 'en' || best.passage.language !== 'en' || coverage(claim, passages) < 0.6) return undefined;
  const quote = parse(best.passage.quote, language);
  const place = quote.words.find((word) => word.term === term && agreement(claim, range, quote, word) >= 2);
  return place && { quote, place };
}

/** The same edit in the source, if the claim is close to a copy of the passage and rests on it alone. */
function mirror(grounds: Grounds, edit: Replacement, anchor: Range): string[] | undefined {
  const { claim, sources } = grounds;
  const pinned = pin(grounds, anchor);
  if (!pinned || coverage(claim, [pinned.quote]) < 0.8) return undefined;
  const mentions = sources.flatMap(({ words }) => words.filter(({ term }) => term === pinned.place.term));
  const start = pinned.place.start + edit.start - anchor.start;
  const phrase = claim.text.slice(edit.start, Math.max(edit.end, anchor.end));
  const isAsserted = !hasNegation(pinned.quote.text.slice(0, Math.max(0, start)));
  if (mentions.length > 1 || start < 0 || !isAsserted || !pinned.quote.text.startsWith(phrase, start)) return undefined;
  return editQuote(grounds, pinned.quote.text, { ...edit, start, end: start + edit.end - edit.start });
}

/** The flips of a clause that the sentence asserts outright. */
export function plainFlips(text: string, near?: Range): Replacement[] {
  return flipNegation(text, near).filter(({ start, end }) => {
    const lead = text.slice(0, start);
    return (
      !HEDGE.test(text.slice(0, end).replace(/according to|\b(?:said|says|stated|found) that/gi, '')) &&
      !hasNegation(lead)
    );
  });
}

export const changeNegation: Rule = (grounds) =>
  plainFlips(grounds.claim.text).flatMap((edit): Change[] => {
    const { words, text } = grounds.claim;
    const anchor = words.find(
      (word) => word.content && word.start >= edit.start && !/n['’]/.test(text.slice(word.end - 1, word.end + 1)),
    );
    if (!anchor || !pin(grounds, anchor)) return [];
    return [
      { class: 'negation', label: 'refuted', edits: [edit], sources: mirror(grounds, edit, anchor), faults: [edit] },
    ];
  });

const flipping =
  (wanted: ReasoningClass): Rule =>
  (grounds) =>
    grounds.claim.words.flatMap((word): Change[] => {
      const { text } = grounds.claim;
      const written = sliceOf(text, word);
      const kind = oppositionOf(written);
      const [opposite] = oppositesOf(written);
      if (!kind || !opposite || CLASS_OF[kind] !== wanted || !isPlain(text, word) || !pin(grounds, word)) return [];
      const near = new Set(findWords(`${text} ${grounds.premise}`, 'en').map(({ term }) => term));
      if (findWords(opposite, 'en').every(({ term }) => near.has(term))) return [];
      const edit = withArticle(text, { start: word.start, end: word.end, replacement: opposite }, 'en');
      // "Some" and "may" are silent on "all" and "must", and follow from them.
      const isStronger = /^(?:some|may)$/.test(written);
      const label = isStronger || HEDGE.test(text.slice(0, word.start)) ? 'faulty' : 'refuted';
      const sources = isStronger ? undefined : mirror(grounds, edit, word);
      return [{ class: wanted, label, edits: [edit], sources, faults: [word] }];
    });

function isPlain(text: string, word: Range): boolean {
  const written = sliceOf(text, word);
  const after = text.slice(word.end);
  if (/^(?:over|under)$/.test(written)) return /^ [$£€]?\d/.test(after);
  if (/^(?:most|least)$/.test(written)) return /^(?:the|at)$/.test(wordBefore(text, word));
  if (/^(?:more|less)$/.test(written) && /^ (?:info|detail|about)/.test(after)) return false;
  if (written === 'few') return wordBefore(text, word) !== 'a';
  if (written === 'some' && !/^ (?:of |\p{Ll}+s\b)/u.test(after)) return false;
  const isJoined = text[word.start - 1] === '-' || after.startsWith('-');
  return /^\p{Ll}/u.test(written) && !UNSAFE.has(written) && !isJoined && !hasNegation(text.slice(0, word.start));
}

export const changeAntonym = flipping('paraphrase');
export const changeComparison = flipping('comparison');
export const changeQualifier = flipping('qualifier');
