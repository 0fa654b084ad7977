import type { Tables } from '../../storage/tables.ts';

/** A term, or any or all of several conditions. */
export type Condition = string | { any: Condition[] } | { all: Condition[] };

/** How many entries of the index a search reads for its rare terms. It keeps the time level as the corpus grows. */
export const BUDGET = 20_000;

/** A term is letters and digits, and is quoted besides, so no text can act as an operator. */
const SYNTAX = {
  sqlite: { any: ' OR ', all: ' AND ', quote: (term: string) => `"${term.replaceAll('"', '""')}"` },
  postgres: { any: ' | ', all: ' & ', quote: (term: string) => `'${term.replace(/['\\]/g, '$&$&')}'` },
};

/** In PostgreSQL, `+ 0` and `IS TRUE` each leave the planner only the index that is meant. */
const holders = (sqlite: string, postgres: string) => ({
  sqlite: `SELECT group_concat(rowid) AS ids FROM (SELECT rowid FROM terms WHERE ${sqlite} LIMIT ${BUDGET})`,
  postgres: `SELECT string_agg(rowid::text, ',') AS ids
    FROM (SELECT rowid FROM terms WHERE ${postgres} ORDER BY rowid + 0 LIMIT ${BUDGET}) AS found`,
});
const RANGE = 'rowid >= ? AND rowid < ?';
const ANYWHERE = holders('terms MATCH ?', 'lexemes(text) @@ ?::tsquery');
const WITHIN = holders(`terms MATCH ? AND ${RANGE}`, `(lexemes(text) @@ ?::tsquery) IS TRUE AND ${RANGE}`);

/** The ids of the first chunks whose terms meet the condition, anywhere or in a range of ids. */
export async function findHolders(tables: Tables, condition: Condition, range?: [from: number, to: number]) {
  const { any, all, quote } = SYNTAX[tables.dialect];
  const write = (part: Condition): string =>
    typeof part === 'string'
      ? quote(part)
      : `(${'any' in part ? part.any.map(write).join(any) : part.all.map(write).join(all)})`;
  const found = await tables.get<{ ids: string | null }>(range ? WITHIN : ANYWHERE, write(condition), ...(range ?? []));
  return JSON.parse(`[${found?.ids ?? ''}]`) as number[];
}
