import type { Database } from '../../storage/database.ts';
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

const KNOWN_KEYS = 'SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM names WHERE key = value)';
/** A redirect leads to a title of its own collection: a wiki's dump may come in several files. */
const DOCUMENTS = `
  SELECT DISTINCT found.id, found.first, found.chunks FROM names
  CROSS JOIN documents AS entry ON entry.id = names.document
  CROSS JOIN files ON files.id = entry.file AND files.collection IN (SELECT value FROM json_each(?2))
  CROSS JOIN documents AS found ON found.id = iif(entry.target IS NULL, entry.id, (
    SELECT page.id FROM documents AS page CROSS JOIN files AS own ON own.id = page.file
    WHERE page.title = entry.target AND page.target IS NULL AND own.collection = files.collection
    ORDER BY page.id DESC LIMIT 1))
  WHERE key = ?1 AND found.chunks > 0 LIMIT ${MAX_NAMESAKES}`;

export function findNamed(
  database: Database,
  mentions: Mention[],
  collections: number[],
  rarityOf: (term: QueryTerm) => number,
): Named[] {
  const keys = JSON.stringify([...new Set(mentions.flatMap((mention) => mention.keys))]);
  const known = new Set(database.all<{ value: string }>(KNOWN_KEYS, keys).map(({ value }) => value));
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
    const documents = mention.keys
      .filter((key) => known.delete(key))
      .flatMap((key) => database.all<Named>(DOCUMENTS, key, JSON.stringify(collections)))
      .filter(({ id }) => !named.has(id));
    for (const document of documents) named.set(document.id, { ...document, mention: mention.text, weight });
    if (documents.length && ++used === MAX_MENTIONS) break;
  }
  return [...named.values()];
}
