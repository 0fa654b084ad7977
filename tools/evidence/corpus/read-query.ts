import type { EvidenceQuery } from '../../../domain/evidence.ts';
import { findNames } from '../../text/find-names.ts';
import type { Word } from '../../text/words.ts';
import { findPairs, indexWords, isIndexed, MAX_NAME_WORDS, toKey } from './index-terms.ts';

export interface QueryTerm {
  /** As an English document and any other would have it. */
  forms: string[];
  /** 1 in the statement; less in its topics and question. */
  weight: number;
}

/** A run of the query's words that may be a title. */
export interface Mention {
  text: string;
  keys: string[];
  terms: QueryTerm[];
  /** Which of the query's texts it is in, and which of that text's words it spans. */
  part: number;
  from: number;
  to: number;
  /** Whether it is written as a name, or is a whole topic or question. */
  proper: boolean;
}

/** Only so much of each text is read. */
export const MAX_TEXT = 600;
const MAX_TOPICS = 8;
/** Of the statement, the question and the first topic, which a pronoun stands for. */
const WEIGHTS = [1, 0.4, 0.7];
const LATER_WEIGHT = 0.25;

export function readQuery({ statement, topics, question = '', language }: EvidenceQuery) {
  const terms = new Map<string, QueryTerm>();
  const mentions: Mention[] = [];
  for (const [part, whole] of [statement, question, ...topics.slice(0, MAX_TOPICS)].entries()) {
    const text = whole.slice(0, MAX_TEXT).normalize('NFKC');
    const addTerm = (...forms: string[]) => {
      const [key = ''] = forms;
      const term = terms.get(key) ?? { forms: [...new Set(forms)], weight: WEIGHTS[part] ?? LATER_WEIGHT };
      terms.set(key, term);
      return term;
    };
    // Read as English and as another language, it finds names and numbers in documents of any language, and does not
    // depend on the language of a short text having been detected rightly.
    const own = indexWords(text, language);
    const other = indexWords(text, language === 'en' ? 'und' : 'en');
    for (const pair of findPairs(own)) addTerm(pair);
    const termOf = own.map((word, at) => (isIndexed(word) ? addTerm(word.term, (other[at] as Word).term) : undefined));

    const names = findNames(text, language);
    for (const [from, first] of own.entries()) {
      for (let to = from + 1; to <= Math.min(own.length, from + MAX_NAME_WORDS); to++) {
        const { end } = own[to - 1] as Word;
        const inside = termOf.slice(from, to).filter((term) => term !== undefined);
        const proper = to - from === own.length || names.some((name) => name.start >= first.start && name.start < end);
        if (!inside.length && !proper) continue;
        const keys = [...new Set([own, other].map((words) => toKey(words.slice(from, to))))];
        mentions.push({ text: text.slice(first.start, end), keys, terms: inside, part, from, to, proper });
      }
    }
  }
  return { terms: [...terms.values()], mentions };
}
