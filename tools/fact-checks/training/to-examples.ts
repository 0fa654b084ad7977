import pLimit from 'p-limit';
import { detectLanguage } from '../../text/detect-language.ts';
import type { Entry } from '../matching/entry.ts';
import { findFor, type Matcher } from '../matching/match-text.ts';
import { readQuery } from '../matching/read-query.ts';
import type { Example } from './train-ranker.ts';

/** A text, and the ids of the fact-checks that it repeats. */
export interface Post {
  text: string;
  match: string[];
}

/** Enough to fill the model's batches. */
const AT_ONCE = 64;

export function toExamples(posts: Post[], matcher: Omit<Matcher, 'weights'>): Promise<Example[]> {
  return pLimit(AT_ONCE).map(posts, async ({ text, match }) => ({
    found: await findFor(matcher, { text, language: detectLanguage(text) }),
    match,
  }));
}

/** Distant labelling: of pairs mined from the crowd, those whose words overlap enough to be believed. */
export function labelDistantly(posts: Post[], { entries }: Matcher['index'], least: number): Post[] {
  const byId = new Map(entries.map((entry) => [entry.factCheck.id, entry]));
  return posts.flatMap(({ text, match: linked }) => {
    const { terms } = readQuery(text, detectLanguage(text));
    const match = linked.filter((id) => {
      const entry = byId.get(id);
      return entry && overlapOf(terms, entry) >= least;
    });
    return match.length ? { text, match } : [];
  });
}
/**
 * How much a post has in common with the fact-check that somebody posted in reply to it: the Jaccard overlap of its
 * terms with the claim, the title or the subtitle, whichever is nearest.
 */
function overlapOf(terms: string[], entry: Entry): number {
  const overlaps = entry.terms.map((field) => {
    const theirs = new Set(field.split(' '));
    const union = new Set([...terms, ...theirs]).size;
    return (new Set(terms).size + theirs.size - union) / union;
  });
  return Math.max(...overlaps);
}
