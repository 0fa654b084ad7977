import type { EvidenceQuery, Origin, Passage } from '../domain/evidence.ts';
import { createPassageIndex } from '../tools/evidence/passage-index.ts';
import { checkCited, checkDangling } from '../tools/judging/exact/check-citations.ts';
import { checkQuoted, quotedIn } from '../tools/judging/exact/check-quotations.ts';
import { checkReference, indexReferences } from '../tools/judging/exact/check-references.ts';
import { checkWording } from '../tools/judging/exact/check-wording.ts';
import type { ExactFault } from '../tools/judging/exact/fault.ts';
import { findReferences } from '../tools/judging/exact/find-references.ts';
import { indexQuotable, type Quotable } from '../tools/judging/exact/quotable.ts';
import { createMarkResolver } from '../tools/judging/exact/resolve-marks.ts';
import type { ReadSentence } from '../tools/text/read-block.ts';
import { findTerms } from '../tools/text/words.ts';
import type { Gatherer } from './gather.ts';
import { type Argument, type JudgeOptions, judgeClaim } from './judge.ts';

/** A sentence, with what gathering and judging made of it. */
export interface Hearing {
  sentence: ReadSentence;
  query: EvidenceQuery;
  passages: Passage[];
  /** False when some evidence could not be had, so that nothing can be called missing from it. */
  isComplete: boolean;
  winner: Argument;
  /** The sentences just before it. */
  previous: ReadSentence[];
}

/** The support below which a cited source is taken not to say what another does. */
const SURELY_LACKING = 0.2;
/** Outside pages are narrowed to passages by their terms, so a quotation with fewer may have been passed over. */
const FINDABLE_TERMS = 2;

/** Checks what must have been copied: quotations, links, identifiers and citation marks. Indexes are built on first use. */
export function createExactChecker({ given, closedWorld }: Gatherer, options: JudgeOptions) {
  const { answer, documents, turns } = given;
  const quotable = once(() => indexQuotable(given.passages, turns));
  const languages = once(() => new Set(given.passages.map(({ language }) => language)));
  const references = once(() =>
    indexReferences([
      ...documents.flatMap(({ text, origin }) => [text, origin.title ?? '', origin.url ?? '', origin.id]),
      ...turns,
    ]),
  );
  const resolver = once(() => createMarkResolver(answer, documents));
  const searches = once(() => {
    const grouped = new Map<Origin, Passage[]>(documents.map(({ origin }) => [origin, []]));
    for (const passage of given.passages) grouped.get(passage.origin)?.push(passage);
    return new Map(
      Array.from(grouped, ([origin, all]) => [origin, once(() => createPassageIndex(all, given.language))]),
    );
  });

  function checkQuotations({ sentence, query: { language }, passages, isComplete }: Hearing): ExactFault[] {
    const runs = quotedIn(sentence);
    if (!runs.length || !isComplete) return [];
    const outside = closedWorld ? [] : passages;
    const written = [...languages(), ...outside.map((passage) => passage.language)];
    // A translation is never word for word.
    if (!written.length || written.some((other) => other !== language)) return [];
    const findOutside = indexQuotable(outside, []);
    const find: Quotable = function* (words) {
      yield* quotable()(words);
      yield* findOutside(words);
    };
    return runs
      .filter(({ words }) => closedWorld || findTerms(words, language).size >= FINDABLE_TERMS)
      .flatMap((run) => checkQuoted(run, sentence, find, language));
  }

  async function checkCitations({ sentence, query, winner, previous }: Hearing): Promise<ExactFault[]> {
    const mayCite = sentence.citations.length > 0 || sentence.written.text.includes('[');
    // A stream has no answer yet, and a list of references at its end would give the marks another meaning.
    if (!mayCite || !answer || sentence.isAside || !given.passages.length) return [];
    const marks = resolver()(sentence);
    const dangling = closedWorld ? checkDangling(marks, documents.length) : [];
    if (winner.verdict !== 'supported') return dangling;
    const uncited = previous.slice(previous.findLastIndex(({ citations }) => citations.length) + 1);
    const miscited = await checkCited(sentence, marks, {
      query,
      backing: winner.frame.chosen.filter(({ origin }) => searches().has(origin)),
      earlier: uncited.map(({ statement }) => statement),
      passagesOf: (origin, about) => searches().get(origin)?.()(about) ?? [],
      surelyLacks: async (about, passages) => (await judgeClaim(about, passages, options)).support < SURELY_LACKING,
    });
    return [...dangling, ...miscited];
  }

  return async (hearing: Hearing): Promise<ExactFault[]> => {
    const copied = closedWorld && given.passages.length ? findReferences(hearing.sentence) : [];
    const { sentence, query, winner } = hearing;
    const isPassed = winner.verdict === 'supported' && query.language === 'en';
    return [
      ...(isPassed ? checkWording(sentence, winner.frame.chosen) : []),
      ...checkQuotations(hearing),
      ...copied.flatMap((reference) => checkReference(reference, references())),
      ...(await checkCitations(hearing)),
    ];
  };
}

function once<Value extends object>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
