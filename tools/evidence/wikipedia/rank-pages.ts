import { findTerms } from '../../text/words.ts';
import type { Hit, Page } from './open-wiki.ts';
import type { Clues } from './read-clues.ts';

export interface Ranked {
  page: Page;
  /** The share of the statement's terms in the page's best paragraph. */
  coverage: number;
  /** The share of its title that the query mentions; 1 for a page reached by a name. */
  aboutness: number;
  /** The share of the terms of the statement, question and topics in the whole page. It tells namesakes apart. */
  context: number;
  score: number;
}

/** How well "Beethoven" matches "Ludwig van Beethoven". */
const BY_SURNAME = 0.7;

/** Best first. `named` holds the titles that the query's subjects lead to, likeliest first. */
export function rankPages(pages: Page[], named: string[], clues: Clues, language: string): Ranked[] {
  return pages
    .map((page) => {
      // A page on a wrong name has that name, which shows nothing, so a page gets no credit for its own title.
      const title = findTerms(page.title, language);
      const said = new Set([...clues.statementTerms].filter((term) => !title.has(term)));
      const coverage = page.paragraphs.reduce(
        (best, terms) =>
          Math.max(
            best,
            share(said, (term) => terms.has(term)),
          ),
        0,
      );
      const context = share(clues.allTerms, (term) => page.paragraphs.some((terms) => terms.has(term)));
      const place = named.indexOf(page.title);
      const aboutness = place >= 0 ? 1 : matchTitle(page.title, clues, language);
      const lead = place >= 0 ? 0.2 / (1 + place) : 0;
      return { page, coverage, aboutness, context, score: coverage + context + 0.7 * aboutness + lead };
    })
    .sort((a, b) => b.score - a.score || (a.page.title < b.page.title ? -1 : 1));
}

/** The hits worth reading: the engine's first, and those whose titles fit best, a longer page before a shorter. */
export function chooseHits(hits: Hit[], count: number, clues: Clues, language: string): string[] {
  const fitting = hits
    .map(({ title, size }, place) => {
      const mentioned = [...findTerms(title, language)].filter((term) => clues.allTerms.has(term)).length;
      const fit = matchTitle(title, clues, language) + 0.2 * mentioned;
      return { title, score: fit + 0.1 * Math.log(1 + size) + 0.2 / (1 + place) };
    })
    .sort((a, b) => b.score - a.score);
  return [...new Set([...fitting.slice(0, count - 1), ...hits.slice(0, 1), ...fitting].map((hit) => hit.title))].slice(
    0,
    count,
  );
}

/** What a title adds to tell namesakes apart, "(planet)" or ", Ohio", need not be mentioned. */
function matchTitle(title: string, clues: Clues, language: string): number {
  const [base = ''] = title.split(/ \(|, /);
  const surname = clues.proper.has(base.slice(base.lastIndexOf(' ') + 1)) ? BY_SURNAME : 0;
  return Math.max(
    surname,
    share(findTerms(base, language), (term) => clues.allTerms.has(term)),
  );
}

function share(terms: Set<string>, test: (term: string) => boolean): number {
  return [...terms].filter(test).length / Math.max(1, terms.size);
}
