import type {
  Chances,
  Excerpt,
  Mention,
  PairQuestion,
  Phrase,
  RankPhrases,
  TermQuestion,
} from '../../domain/answerer.ts';
import type { Embed } from '../../domain/encoder.ts';
import type { Ontology, OntologyClass } from '../../domain/ontology.ts';
import { sumOf } from '../lists/sums.ts';
import { datatypeOf } from '../ontology/build-ontology.ts';
import { createDictionary, type Dictionary, type EmbedAll } from '../ontology/dictionary.ts';
import { createHierarchy, type Hierarchy } from '../ontology/hierarchy.ts';
import { isCommonOpener } from '../text/lexicon.ts';
import { overlaps } from '../text/ranges.ts';
import { findPhrases } from './patterns.ts';

/** An ontology, ready to be asked about. */
export interface Guide {
  ontology: Ontology;
  hierarchy: Hierarchy;
  dictionary: Dictionary;
}

export function openGuide(ontology: Ontology, embedAll: EmbedAll): Guide {
  return { ontology, hierarchy: createHierarchy(ontology.classes), dictionary: createDictionary(ontology, embedAll) };
}

/** The least chance at which a phrase is classified, and at which a relation may yet make it a term. */
const WORTH = { classifying: 0.03, relating: 0.1 };
/** The least chance of a name in the dictionary: enough to be reported, unless a likelier phrase overlaps it. */
const LISTED = 0.41;
/** A class with a smaller share of a term's chance is ruled out. */
export const LEAST_SHARE = 1e-4;

export const chanceOf = ({ chances }: Mention) => sumOf([...chances.values()], (chance) => chance);

export const likeliestClass = ({ chances }: Mention) => [...chances].reduce((a, b) => (b[1] > a[1] ? b : a))[0];

/** Candidates from the patterns and the dictionary, each with its similar terms. */
export async function askOfTerms(
  excerpt: Excerpt,
  { ontology, dictionary }: Guide,
  { rank, embed }: { rank: RankPhrases; embed: Embed },
): Promise<TermQuestion[]> {
  const hits = dictionary.find(excerpt.text);
  const phrases = findPhrases(excerpt, hits);
  const priors = await rank(excerpt, phrases);
  const questions = phrases.map(async (phrase, at) => {
    const prior = priors[at] ?? 0;
    const isHit = hits.some(({ start, end }) => start === phrase.start && end === phrase.end);
    const isOpener = /^\p{Lu}\p{Ll}*$/u.test(phrase.text) && isCommonOpener(phrase.text, excerpt.language);
    if (!isHit && (prior < WORTH.classifying || isOpener)) return [];
    const refused = dictionary.refusals(phrase.text);
    const options = ontology.classes.filter((one) => !refused.includes(one.name) && canBe(phrase, one));
    if (!options.length || refused.includes(undefined)) return [];
    const known = dictionary.lookUp(phrase.text).flatMap(({ classes }) => classes);
    return { excerpt, phrase, prior, known, options, similar: await dictionary.similarTo(await embed(phrase.text)) };
  });
  return (await Promise.all(questions)).flat();
}

function canBe({ text, shape }: Phrase, option: OntologyClass): boolean {
  return !datatypeOf(option) || shape === 'number' || shape === 'date' || /\d/.test(text);
}

/** Of one excerpt's phrases that overlap, the likeliest stays. */
export function toMentions(questions: TermQuestion[], answers: Chances[]): Mention[] {
  const all = questions.map((question, at) => toMention(question, answers[at] ?? []));
  const kept: Mention[] = [];
  for (const mention of all.sort((a, b) => chanceOf(b) - chanceOf(a))) {
    const isFree = !kept.some(({ phrase }) => overlaps(phrase, mention.phrase));
    if (isFree && chanceOf(mention) >= WORTH.relating) kept.push(mention);
  }
  return kept.sort((a, b) => a.phrase.start - b.phrase.start);
}

/** A common word's class depends on its context, but a name in the dictionary is what the dictionary says. */
function toMention({ phrase, options, known }: TermQuestion, answer: Chances): Mention {
  const chances = new Map(options.map(({ name }, option) => [name, answer[option] ?? 0]));
  const listed = [...chances].filter(([name]) => known.includes(name));
  const [whole, share] = [chanceOf({ phrase, chances }), sumOf(listed, ([, chance]) => chance)];
  if (!share || whole < WORTH.classifying || !/[\p{Lu}\d]/u.test(phrase.text)) return { phrase, chances };
  return {
    phrase,
    chances: new Map(listed.map(([name, chance]) => [name, (Math.max(whole, LISTED) * chance) / share])),
  };
}

/** A question for each ordered pair whose classes the ontology may relate. */
export function askOfPairs(excerpt: Excerpt, mentions: Mention[], { ontology, hierarchy }: Guide): PairQuestion[] {
  const fits = mentions.map((mention) => {
    const whole = chanceOf(mention);
    const likely = [...mention.chances].filter(([, chance]) => chance >= LEAST_SHARE * whole);
    const shareIn = (allowed: string[]) =>
      sumOf(likely, ([name, chance]) => (hierarchy.isWithin(name, allowed) ? chance / whole : 0));
    const isValue = mention.phrase.shape === 'number' || mention.phrase.shape === 'date';
    return ontology.relations.map(({ domain, range }) => ({
      subjectFit: isValue && !domain.length ? 0 : shareIn(domain),
      objectFit: shareIn(range),
    }));
  });
  return mentions.flatMap((subject, from) =>
    mentions.flatMap((object, to) => {
      if (subject.phrase.text === object.phrase.text) return [];
      const options = ontology.relations.flatMap((relation, at) => {
        const [subjectFit = 0, objectFit = 0] = [fits[from]?.[at]?.subjectFit, fits[to]?.[at]?.objectFit];
        return subjectFit * objectFit >= LEAST_SHARE / 10 ? { relation, subjectFit, objectFit } : [];
      });
      return options.length ? { excerpt, mentions, subject, object, options } : [];
    }),
  );
}
