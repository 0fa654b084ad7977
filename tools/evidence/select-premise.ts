import type { Origin, Passage } from '../../domain/evidence.ts';
import { placeOf } from './focused-passage.ts';
import type { Match, Matches } from './match-passages.ts';
import { contextOf } from './passage-index.ts';

interface Budget {
  /** Evidence up to this length is read whole. */
  whole: number;
  least: number;
  most: number;
  /** A passage must add this share of the statement's weight to be worth its tokens. */
  leastGain: number;
}

/** In characters. The model's time grows with the premise, and its accuracy falls once the premise holds noise. */
export const BUDGETS = {
  first: { whole: 480, least: 240, most: 720, leastGain: 0.04 },
  wide: { whole: 1000, least: 700, most: 1300, leastGain: 0.02 },
} satisfies Record<string, Budget>;
/** How much a passage counts for terms that are already covered: it may be the one that puts them together. */
const REPEAT_WEIGHT = 0.2;

/** Chooses the few passages that cover the statement's terms. The first `telling` do so; the rest are context. */
export function selectPremise(
  { all, claimed, weightOf }: Matches,
  budget: Budget,
): { chosen: Passage[]; telling: number } {
  const total = [...claimed].reduce((sum, term) => sum + weightOf(term), 0);
  const covered = new Set<string>();
  const chosen = new Set<Match>();
  const origins = new Set<Origin>();
  let length = 0;
  // Each further document brings its title.
  const costOf = ({ passage }: Match) =>
    sizeOf(passage) + (length && !origins.has(passage.origin) ? (passage.origin.title?.length ?? 0) : 0);
  const take = (match: Match) => {
    length += costOf(match);
    chosen.add(match);
    origins.add(match.passage.origin);
    for (const term of match.terms) covered.add(term);
  };
  const gainOf = ({ terms }: Match) =>
    terms.reduce((sum, term) => sum + (claimed.has(term) && !covered.has(term) ? weightOf(term) : 0), 0);
  const bestOf = (matches: Match[], worth: (match: Match) => number) =>
    matches
      .filter((match) => !chosen.has(match) && (!length || length + costOf(match) <= budget.most))
      .map((match) => ({ match, worth: worth(match) / (100 + sizeOf(match.passage)) ** 0.25 }))
      .sort((a, b) => b.worth - a.worth)[0]?.match;

  for (const match of all) if (match.passage.similarity !== undefined && length < budget.whole) take(match);
  const best = all.filter(({ passage }) => placeOf(passage) < Number.POSITIVE_INFINITY);
  for (const match of best.sort((a, b) => placeOf(a.passage) - placeOf(b.passage))) {
    if (length < budget.whole && (!length || length + costOf(match) <= budget.most)) take(match);
  }
  for (;;) {
    const useful = all.filter((match) => gainOf(match) > budget.leastGain * total);
    const next = bestOf(useful, (match) => gainOf(match) + REPEAT_WEIGHT * match.score);
    if (!next) break;
    take(next);
  }

  const telling = chosen.size;
  // What is left of the budget goes to runners-up and neighbours, which hold referents and paraphrases.
  const fitsWhole = fitsOnePremise(
    all.map(({ passage }) => passage),
    budget,
  );
  while (fitsWhole || length < budget.least) {
    const nearness = ({ passage }: Match) =>
      Math.max(0, ...[...chosen].map((match) => (areNeighbours(match.passage, passage) ? match.score / 4 : 0)));
    const next = bestOf(all, (match) => match.score + nearness(match) + 1e-3 / (1 + match.passage.position));
    if (!next) break;
    take(next);
  }
  return { chosen: [...chosen].map(({ passage }) => passage), telling };
}

export function fitsOnePremise(passages: Passage[], budget: Budget = BUDGETS.first): boolean {
  return passages.reduce((sum, passage) => sum + sizeOf(passage), 0) <= budget.whole;
}

/** The passages in reading order, each title and heading said once. */
export function writePremise(chosen: Passage[]): string {
  const origins = [...new Set(chosen.map(({ origin }) => origin))];
  const ordered = chosen.toSorted(
    (a, b) => origins.indexOf(a.origin) - origins.indexOf(b.origin) || a.position - b.position,
  );
  return ordered
    .map((passage, at) => {
      const previous = ordered[at - 1];
      // A heading is a path, such as "Rusty's, hours", of which only the new part needs saying.
      const pathOf = (of: Passage) => contextOf(of).flatMap((label) => label.split(', '));
      const said = previous?.origin === passage.origin ? pathOf(previous) : [];
      const path = pathOf(passage);
      const firstNew = path.findIndex((part, depth) => part !== said[depth]);
      const label = firstNew < 0 ? '' : `${path.slice(firstNew).join(', ').slice(0, 160)}: `;
      const stop = /[.!?。！？:;,]["'”’»)]*$/.test(passage.text) ? '' : '.';
      return label + passage.text + stop;
    })
    .join(' ');
}

function areNeighbours(a: Passage, b: Passage): boolean {
  return a.origin === b.origin && Math.abs(a.position - b.position) === 1;
}

/** A Chinese character says about as much as three letters, and takes as many tokens. */
function sizeOf(passage: Passage): number {
  return passage.text.length * (['zh', 'ja'].includes(passage.language) ? 3 : 1);
}
