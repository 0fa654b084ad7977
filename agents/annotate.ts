import type { Origin, Passage } from '../domain/evidence.ts';
import type { Sentence } from '../domain/text.ts';
import { citeSentence, markSentence } from '../tools/text/annotate-sentence.ts';
import { findTerms } from '../tools/text/words.ts';
import type { Judged } from './assess.ts';
import { groundsOf } from './grounds.ts';
import type { Proposal } from './mend-block.ts';
import type { Menders } from './menders.ts';
import { quote } from './quote.ts';
import type { Draft } from './try-out.ts';

/** A further source is cited when it holds this many of the claim's terms that those before it lack. */
const OWN_TERMS = 2;

/** The marks that the policy asks for: after unsupported sentences, and citations after supported ones. */
export function createAnnotator(answer: string, sources: Origin[], { unsupported, cite }: Menders) {
  const ids = new Set(sources.map(({ id }) => id));
  const outside: string[] = [];

  /** A source goes by its id if that is a number, else by its position. Other evidence is numbered after the sources. */
  function labelOf(origin: Origin): string {
    const position = sources.indexOf(origin) + 1;
    if (position) return /^\d+$/.test(origin.id) || ids.has(String(position)) ? origin.id : String(position);
    return String(sources.length + (outside.indexOf(origin.id) + 1 || outside.push(origin.id)));
  }

  function citationFor(block: string, sentence: Sentence, judged: Judged) {
    const passages = backingOf(judged).filter(({ origin }) => origin.authority > 0);
    const origins = new Map(passages.map(({ origin }) => [labelOf(origin), origin]));
    const edit = citeSentence(block, sentence, [...origins.keys()], answer);
    const replacement = edit?.replacement.replace(/\[(\d+)\]/g, (mark, label) => {
      const origin = origins.get(label) as Origin;
      const isLinked = !sources.includes(origin) && /^https?:/.test(origin.url ?? '');
      return isLinked ? `${mark}(${origin.url?.replace(/[\s()<>|\\]/g, escapeInLink)})` : mark;
    });
    const evidence = passages.map((passage) => quote(passage, 'supports'));
    return edit && replacement ? { ...edit, replacement, evidence } : undefined;
  }

  return ({ text, findings }: Draft, claimOf: (sentence: Sentence) => number | undefined): Proposal[] =>
    findings.flatMap((finding) => {
      const { sentence } = finding;
      const claim = claimOf(sentence);
      if (claim === undefined || finding.verdict === 'unchecked') return [];
      const isMarked = unsupported === 'mark' && finding.verdict === 'unsupported';
      const edit = isMarked
        ? markSentence(text, sentence, finding.query.language)
        : cite && finding.verdict === 'supported' && citationFor(text, sentence, finding);
      if (!edit) return [];
      const grounds = groundsOf(finding, claim, { kind: isMarked ? 'mark' : 'citation' });
      return [{ edits: [{ ...grounds, ...edit }], sentence, isPartial: true }];
    });
}

export type Annotate = ReturnType<typeof createAnnotator>;

function backingOf({ winner: { frame }, query: { statement, language } }: Judged): Passage[] {
  const wanted = findTerms(statement, language);
  const backing: Passage[] = [];
  for (const passage of frame.chosen.slice(0, Math.max(1, frame.telling))) {
    const held = [...findTerms(passage.text, language)].filter((term) => wanted.delete(term));
    const isNew = !backing.some(({ origin }) => origin === passage.origin);
    if (isNew && (!backing.length || held.length >= OWN_TERMS)) backing.push(passage);
  }
  return backing.filter(({ origin }) => !origin.private);
}

function escapeInLink(character: string): string {
  return /[()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character);
}
