import type { Tables } from '../../storage/tables.ts';
import { collectionOf } from './collections.ts';
import type { Mention, QueryTerm } from './read-query.ts';

/** A document whose title or alias the query mentions. */
export interface Named {
  id: number;
  /** Its chunks. */
  first: number;
  chunks: number;
  mention: string;
  /** How likely the mention is to be what the claim is about, on the scale of a text's score. */
  weight: number;
}

const MAX_MENTIONS = 6;
const MAX_NAMESAKES = 12;
const COMMON_NOUN = 0.4;
/** "York" within "New York". */
const WITHIN_LONGER = 0.3;

const IS_KNOWN = 'EXISTS (SELECT 1 FROM names WHERE key = value)';
const KNOWN_KEYS = {
  sqlite: `SELECT value FROM json_each(?) WHERE ${IS_KNOWN}`,
  postgres: `SELECT value FROM unnest(?::text[]) AS value WHERE ${IS_KNOWN}`,
};
/**
 * A redirect leads to a title of its own collection: a wiki's dump may come in several files. Several may lead to one
 * document.
 */
const DOCUMENTS = `
  SELECT found.id, found.first, found.chunks FROM names
  CROSS JOIN documents AS entry ON entry.id = names.document AND ${collectionOf('entry')} = ANY(?)
  CROSS JOIN documents AS found ON found.id = CASE WHEN entry.target IS NULL THEN entry.id ELSE (
    SELECT max(page.id + 0) FROM documents AS page
    WHERE page.title = entry.target AND page.target IS NULL AND ${collectionOf('page')} = ${collectionOf('entry')}) END
  WHERE key = ? AND found.chunks > 0 ORDER BY names.document LIMIT ${4 * MAX_NAMESAKES}`;

export async function findNamed(
  tables: Tables,
  mentions: Mention[],
  collections: number[],
  rarityOf: (term: QueryTerm) => number,
): Promise<Named[]> {
  const keys = [...new Set(mentions.flatMap((mention) => mention.keys))];
  const known = new Set((await tables.all<{ value: string }>(KNOWN_KEYS, keys)).map(({ value }) => value));
  const titles = mentions.filter((mention) => mention.keys.some((key) => known.has(key)));
  const isWithin = (a: Mention, b: Mention) => a !== b && a.part === b.part && b.from <= a.from && a.to <= b.to;
  const weighed = titles
    .map((mention) => {
      const rarity = mention.terms.reduce((sum, term) => sum + rarityOf(term), 0) || 1;
      const within = titles.some((other) => isWithin(mention, other));
      return { mention, weight: rarity * (mention.proper ? 1 : COMMON_NOUN) * (within ? WITHIN_LONGER : 1) };
    })
    .sort((a, b) => b.weight - a.weight);

  const named = new Map<number, Named>();
  let used = 0;
  for (const { mention, weight } of weighed) {
    const before = named.size;
    for (const key of mention.keys.filter((one) => known.delete(one))) {
      const rows = await tables.all<Named>(DOCUMENTS, collections, key);
      for (const [id, document] of [...new Map(rows.map((row) => [row.id, row]))].slice(0, MAX_NAMESAKES)) {
        if (!named.has(id)) named.set(id, { ...document, mention: mention.text, weight });
      }
    }
    if (named.size > before && ++used === MAX_MENTIONS) break;
  }
  return [...named.values()];
}
