import { hasNegation } from '../../../text/flip-negation.ts';
import { sliceOf } from '../../../text/ranges.ts';
import { withArticle } from '../../../text/with-article.ts';
import { findTerms } from '../../../text/words.ts';
import { type Change, editQuote, type Rule, wordBefore } from '../change.ts';
import { coverage, type Grounds, isRecord } from '../grounds.ts';
import { invent } from './invented-words.ts';

/** The places in a text where an addition can go. */
type Site = (text: string) => { start: number; end: number }[];

const matching =
  (pattern: RegExp): Site =>
  (text) =>
    Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));

/** The same addition to the source keeps the sentence supported, so the added words alone give nothing away. */
const adding =
  (pattern: string, sites: Site, join: (added: string, there: string) => string): Rule =>
  (grounds, random) => {
    const { claim, language, passages, sourceTerms } = grounds;
    const quote = passages[0]?.passage.quote;
    if (language !== 'en' || !quote || hasNegation(claim.text)) return [];
    return sites(claim.text).flatMap((site): Change[] => {
      const fault = invent(pattern, random);
      if ([...findTerms(fault, language)].some((term) => sourceTerms.has(term))) return [];
      const there = sliceOf(claim.text, site);
      const replacement = join(fault, there);
      const edit = withArticle(claim.text, { ...site, replacement }, language);
      const twin = isCopy(grounds) ? sites(quote).find((other) => sliceOf(quote, other) === there) : undefined;
      const sources = twin && editQuote(grounds, quote, withArticle(quote, { ...twin, replacement }, language));
      return [{ class: 'invention', label: 'unsupported', edits: [{ ...edit, fault }], sources }];
    });
  };

function isCopy({ claim, passages, sources }: Grounds): boolean {
  return !sources.some(isRecord) && coverage(claim, passages.slice(0, 1)) >= 0.75;
}

const loneNouns = matching(/(?<= )[a-z]{4,}(?=[,.]| (?:is|was|has|in|on|at|for|with|that) )/g);

export const addModifier = adding(
  '{modifier}',
  (text) =>
    loneNouns(text).filter(
      (site) =>
        /^(?:an?|the|its|their)$/.test(wordBefore(text, site)) &&
        !/^(?:same|first|last|most|following|time|past|future|world)$/.test(sliceOf(text, site)),
    ),
  (added, noun) => `${added} ${noun}`,
);
export const addItem = adding(
  '{item}',
  matching(/(?<=, )[a-z]{3,20}(?: [a-z]{3,20})?(?=,? and [a-z])(?<!ed|ly)/g),
  (added, item) => `${added}, ${item}`,
);
export const addDetail = adding(
  '{detail}',
  matching(/(?<= )[\p{L}\d]{1,30}(?=\.$)/gu),
  (added, last) => `${last} ${added}`,
);

/** Takes the telling passages out, where that leaves much of the sentence nowhere in the sources. */
export const dropEvidence: Rule = ({ claim, passages, sources, language, sourceTerms }) => {
  if (sources.some(isRecord) || coverage(claim, passages) < 0.6) return [];
  const altered = sources.map(({ text }) =>
    passages.reduce((rest, { passage }) => rest.replaceAll(passage.quote, ''), text),
  );
  const left = findTerms([...altered, ...passages.map(({ passage }) => passage.origin.title)].join(' '), language);
  const content = claim.words.filter((word) => word.content);
  const lost = content.filter(({ term }) => sourceTerms.has(term) && !left.has(term));
  const [first, last] = [lost[0], lost.at(-1)];
  if (!first || !last || lost.length < Math.max(3, 0.4 * content.length) || left.size < 10) return [];
  return [
    { class: 'invention', label: 'unsupported', sources: altered, faults: [{ start: first.start, end: last.end }] },
  ];
};
