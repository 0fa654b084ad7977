import type { Passage } from '../../domain/evidence.ts';
import type { Match, Matches } from './match-passages.ts';
import { contextOf } from './passage-index.ts';

/** In characters. The model's time grows with the premise, and its accuracy falls once the premise holds noise. */
const LENGTH = { whole: 480, least: 320, most: 720 };
/** A passage must add this share of the statement's weight to be worth its tokens. */
const LEAST_GAIN = 0.04;
/** How much a passage counts for terms that are already covered: it may be the one that puts them together. */
const REPEAT_WEIGHT = 0.2;

/** Chooses the few passages that cover the statement's terms. The first `telling` do so; the rest are context. */
export function selectPremise({ all, claimed, weightOf }: Matches): { chosen: Passage[]; telling: number } {
  const total = [...claimed].reduce((sum, term) => sum + weightOf(term), 0);
  const covered = new Set<string>();
  const chosen = new Set<Match>();
  let length = 0;
  const take = (match: Match) => {
    chosen.add(match);
    length += sizeOf(match);
    for (const term of match.terms) covered.add(term);
  };
  const gainOf = ({ terms }: Match) =>
    terms.reduce((sum, term) => sum + (claimed.has(term) && !covered.has(term) ? weightOf(term) : 0), 0);
  const bestOf = (matches: Match[], worth: (match: Match) => number) =>
    matches
      .filter((match) => !chosen.has(match) && (!length || length + sizeOf(match) <= LENGTH.most))
      .map((match) => ({ match, worth: worth(match) / (100 + sizeOf(match)) ** 0.25 }))
      .sort((a, b) => b.worth - a.worth)[0]?.match;

  for (;;) {
    const useful = all.filter((match) => gainOf(match) > LEAST_GAIN * total);
    const next = bestOf(useful, (match) => gainOf(match) + REPEAT_WEIGHT * match.score);
    if (!next) break;
    take(next);
  }

  const telling = chosen.size;
  // What is left of the budget goes to runners-up and neighbours, which hold referents and paraphrases.
  const fitsWhole = all.reduce((sum, match) => sum + sizeOf(match), 0) <= LENGTH.whole;
  while (fitsWhole || length < LENGTH.least) {
    const nearness = ({ passage }: Match) =>
      Math.max(0, ...[...chosen].map((match) => (areNeighbours(match.passage, passage) ? match.score / 4 : 0)));
    const next = bestOf(all, (match) => match.score + nearness(match) + 1e-3 / (1 + match.passage.position));
    if (!next) break;
    take(next);
  }
  return { chosen: [...chosen].map(({ passage }) => passage), telling };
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
      const said = previous?.origin === passage.origin ? contextOf(previous) : [];
      const labels = contextOf(passage).filter((label) => !said.includes(label));
      const stop = /[.!?。！？:;,]["'”’»)]*$/.test(passage.text) ? '' : '.';
      return [...labels.map((label) => label.slice(0, 120)), passage.text + stop].join(': ');
    })
    .join(' ');
}

function areNeighbours(a: Passage, b: Passage): boolean {
  return a.origin === b.origin && Math.abs(a.position - b.position) === 1;
}

/** A Chinese character says about as much as three letters, and takes as many tokens. */
function sizeOf({ passage }: Match): number {
  return passage.text.length * (['zh', 'ja'].includes(passage.language) ? 3 : 1);
}
