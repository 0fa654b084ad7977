import type { Rank } from '../../domain/encoder.ts';
import type { EvidenceQuery, Passage } from '../../domain/evidence.ts';
import { groupBy } from '../lists/group-by.ts';
import { findTerms } from '../text/words.ts';
import type { FocusedPassage } from './focused-passage.ts';
import { contextOf, rarity } from './passage-index.ts';
import { termsOf } from './subjects/read-articles.ts';
import type { Sorted, Standing } from './subjects/sort-by-subject.ts';

type Entry = Standing & { passage: Passage };
type Scored = Entry & { relevance: number };

/** How many passages the model ranks: of the central articles, of the rest, and of the rest when none is central. */
const SHORTLIST = { central: 28, others: 8, alone: 16 };
/** In logits. Another passage must reach the floor, and come within the margin of the best or be amply relevant. */
const OTHERS = { floor: -4, margin: 3, ample: 2 };
/** The premise opens with the best few, within this margin of the best. */
const LEADING = { count: 4, margin: 4 };
const MAX_TEXT = 600;

/** Keeps the central articles, and those other passages that suit the claim about as well as the best one does. */
export async function rankPassages(
  query: EvidenceQuery,
  { standings, referent }: Sorted,
  rank: Rank,
): Promise<FocusedPassage[]> {
  const { statement, language } = query;
  const entries = [...standings].map(([passage, standing]): Entry => ({ ...standing, passage }));
  const focus = ({ passage, isOnSubject, isAside }: Entry) => ({ ...passage, isOnSubject, isAside });
  if (language !== 'en') return entries.map(focus);

  const asked = referent && !statement.includes(referent) ? `${referent}: ${statement}` : statement;
  const scoring = shortlist(query, entries).map(async (entry): Promise<Scored> => {
    const text = [...contextOf(entry.passage), entry.passage.text].join(': ');
    return { ...entry, relevance: await rank(asked.slice(0, MAX_TEXT), text.slice(0, MAX_TEXT)) };
  });
  const scored = (await Promise.all(scoring)).sort((a, b) => b.relevance - a.relevance);
  const least = Math.max(OTHERS.floor, (scored[0]?.relevance ?? 0) - OTHERS.margin);
  // A document that disagrees in other words is far behind one that the claim was copied from.
  const suiting = scored.filter(
    ({ relevance, isOnSubject }, at) => at === 0 || relevance >= (isOnSubject ? Math.min(least, OTHERS.ample) : least),
  );
  // The other half of a sentence may be settled by a passage that does not suit the whole.
  const hasCentral = entries.some(({ isCentral }) => isCentral);
  const whole = new Set(suiting.filter(({ isNear }) => isNear || !hasCentral).map(({ passage }) => passage.origin));
  const isKept = ({ passage, isCentral }: Entry) =>
    isCentral || whole.has(passage.origin) || suiting.some((one) => one.passage === passage);

  const kept = scored.filter(isKept);
  const best = [...leadersOf(kept), ...leadersOf(kept.filter(({ isAside }) => !isAside))];
  const leading = kept.filter((one) => best.includes(one)).map(({ passage }) => passage);
  const relevances = new Map(scored.map(({ passage, relevance }) => [passage, relevance]));
  return entries.filter(isKept).map((entry) => ({
    ...focus(entry),
    relevance: relevances.get(entry.passage),
    place: leading.includes(entry.passage) ? leading.indexOf(entry.passage) : undefined,
  }));
}

function leadersOf(ranked: Scored[]): Scored[] {
  return ranked
    .slice(0, LEADING.count)
    .filter(({ relevance }) => relevance >= (ranked[0]?.relevance ?? 0) - LEADING.margin);
}

/** By the rarity of the claim's words in them. Of the other documents, each one's best comes before any one's second. */
function shortlist({ statement, language }: EvidenceQuery, entries: Entry[]): Entry[] {
  const scores = new Map<Entry, number>();
  const scoreOf = (entry: Entry) => scores.get(entry) ?? 0;
  for (const term of findTerms(statement, language)) {
    const holders = entries.filter(({ passage }) => termsOf(passage, language).has(term));
    for (const entry of holders) scores.set(entry, scoreOf(entry) + rarity(holders.length, entries.length));
  }
  const ordered = entries.toSorted((a, b) => scoreOf(b) - scoreOf(a) || a.passage.position - b.passage.position);
  const central = ordered.filter(({ isCentral }) => isCentral).slice(0, SHORTLIST.central);
  const others = ordered.filter(({ isCentral }) => !isCentral);
  const firsts = [...groupBy(others, ({ passage }) => passage.origin).values()].flatMap((own) => own.slice(0, 1));
  return [
    ...central,
    ...[...new Set([...firsts, ...others])].slice(0, central.length ? SHORTLIST.others : SHORTLIST.alone),
  ];
}
