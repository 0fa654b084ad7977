import type { Request } from '../../domain/request.ts';
import { asksForFiction } from './asks-for-fiction.ts';
import { findNamedSubjects, isPlainOpener } from './find-named-subjects.ts';
import { findNames } from './find-names.ts';
import { sliceOf } from './ranges.ts';
import { removePrivate } from './remove-private.ts';
import { nextReferent, type Referent, referentOfQuestion } from './resolve-pronoun.ts';
import { isQuestion } from './sentence-shape.ts';
import { splitSentences } from './split-sentences.ts';

/** What the text so far means for the next sentence. */
export interface Reading {
  readonly language: string;
  readonly fiction: boolean;
  /** The question that a bare "Yes." would answer; undefined once something was said. */
  readonly question: string | undefined;
  /** The names in the question, then those in the turns before it. */
  readonly asked: readonly string[];
  /** The headings in force, outermost first. */
  readonly headings: readonly { depth: number; text: string }[];
  /** The latest names in the answer, nearest first. */
  readonly names: readonly string[];
  /** The first name in the section, which is often what all of it is about. */
  readonly subject?: string | undefined;
  /** The latest names in the section that a sentence had as its subject, nearest first. */
  readonly leads: readonly string[];
  readonly referent: Referent | undefined;
  /** The last sentence of the paragraph before, if it ends in a colon. */
  readonly leadIn?: string | undefined;
  /** How much of the next block a stream has released. That part is read again, and gives no sentences. */
  readonly released?: number;
}

const MOST_NAMES = 4;
const MOST_LEADS = 2;
const LONGEST_QUESTION = 300;
/** How much of a turn is searched for names; the rest is likely a pasted document. */
const TURN_SAMPLE = 1000;

export function startReading(request: Pick<Request, 'question' | 'messages'>, language: string): Reading {
  const messages = request.messages ?? [];
  const prompt = (request.question ?? messages.findLast(({ role }) => role === 'user')?.content ?? '').trim();
  const turns = [
    prompt,
    ...messages
      .slice(-4)
      .reverse()
      .map(({ content }) => content),
  ];
  const sample = prompt.slice(0, TURN_SAMPLE);
  const sentences = splitSentences(sample, language).map(({ start, end }) => sample.slice(start, end));
  const question = sentences.find(isQuestion) ?? (sentences.length === 1 ? sentences[0] : undefined);
  return {
    language,
    fiction: asksForFiction(prompt),
    question: question && question.length <= LONGEST_QUESTION ? question.replace(/\s+/g, ' ') : undefined,
    asked: firstDistinct(turns.flatMap((turn) => namesIn(turn.slice(0, TURN_SAMPLE), language))),
    headings: [],
    names: [],
    leads: [],
    referent: language === 'en' ? referentOfQuestion(sample) : undefined,
  };
}

export function afterSentence(reading: Reading, sentence: string): Reading {
  const { language, question, referent } = reading;
  // "Great question!" leaves the question open.
  const aside = /[!！]$/.test(sentence) && sentence.length < 40;
  const names = aside ? [] : namesIn(sentence, language);
  const known = [...reading.names, ...reading.leads, ...reading.asked];
  const safe = removePrivate(sentence);
  const [lead] = aside ? [] : findNamedSubjects(safe, language);
  return {
    ...reading,
    subject: reading.subject ?? names[0],
    leads: lead ? [...new Set([sliceOf(safe, lead), ...reading.leads])].slice(0, MOST_LEADS) : reading.leads,
    question: aside ? question : isQuestion(sentence) && sentence.length <= LONGEST_QUESTION ? sentence : undefined,
    names: firstDistinct([...names, ...reading.names]),
    referent: aside || language !== 'en' ? referent : nextReferent(sentence, referent, known),
  };
}

export function underHeading(reading: Reading, depth: number, text: string): Reading {
  const outer = reading.headings.filter((heading) => heading.depth < depth);
  // A new section is about its heading, not about the names in the last one.
  return {
    ...reading,
    headings: text ? [...outer, { depth, text }] : outer,
    names: [],
    leads: [],
    subject: undefined,
    referent: undefined,
  };
}

/** The first is what a sentence that names no subject of its own is likeliest to be about. */
export function topicsOf({ names, leads, subject, headings, asked }: Reading): string[] {
  const titles = headings.map(({ text }) => removePrivate(text).trim()).reverse();
  const isAnnounced = (name: string | undefined) => !!name && [...titles, ...asked].some((one) => one.includes(name));
  const first = leads[0] ?? [subject, ...names].find(isAnnounced) ?? asked[0] ?? subject;
  return [...new Set([first, ...names, ...leads, subject, ...titles, ...asked])].flatMap((topic) => topic || []);
}

/** Topics may be searched for outside, and a piece of an address or a secret no longer looks like one. */
function namesIn(text: string, language: string): string[] {
  const safe = removePrivate(text);
  return findNames(safe, language).flatMap((name) => (isPlainOpener(safe, name, language) ? [] : sliceOf(safe, name)));
}

function firstDistinct(names: string[]): string[] {
  return [...new Set(names)].slice(0, MOST_NAMES);
}
