import { existsSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import type { Ontology } from '../../domain/ontology.ts';
import { unreadable } from '../documents/entry.ts';
import { readTable, splitList, type Table } from '../documents/read-csv.ts';
import { keyOf } from './names.ts';
import { withTextFile } from './read-ontology.ts';

const COLUMNS = ['term', 'class', 'accept', 'synonyms', 'example'] as const;
export type Column = (typeof COLUMNS)[number];

const DECISION = z.stringbool({
  truthy: ['yes', 'y', 'true', '1', 'x', 'да'],
  falsy: ['no', 'n', 'false', '0', 'нет'],
});
/** The apostrophe that keeps a spreadsheet from running a cell as a formula. */
const GUARD = /^'(?=[-=+@])/;

export type TermSheet = ReturnType<typeof toSheet>;

/** A dictionary as a table that people can edit. Columns and rows that it does not know are kept. */
function toSheet(table: Table, path: string) {
  const headers = table.headers.map((header) => header.toLowerCase());
  if (!headers.includes('term') || !headers.includes('class')) {
    throw unreadable(`A dictionary needs the columns "term" and "class", and may have ${COLUMNS.slice(2).join(', ')}.`);
  }
  const get = (row: string[], column: Column) => (row[headers.indexOf(column)] ?? '').replace(GUARD, '');

  function set(row: string[], column: Column, value: string): void {
    if (!headers.includes(column)) {
      // With no such column, every term was accepted.
      if (column === 'accept') for (const other of table.rows) other[headers.length] = 'yes';
      headers.push(column);
      table.headers.push(column);
    }
    row[headers.indexOf(column)] = value;
  }

  /** Undefined while it awaits review. */
  function isAccepted(row: string[]): boolean | undefined {
    const cell = headers.includes('accept') ? get(row, 'accept') : 'yes';
    const { data, success } = DECISION.optional().safeParse(cell || undefined);
    if (!success)
      throw unreadable(`${path}: "accept" must be yes, no or empty, and is "${cell}" for "${get(row, 'term')}".`);
    return data;
  }

  return {
    rows: () => table.rows.filter((row) => get(row, 'term')),
    get,
    set,
    isAccepted,
    /** Adds those that it lacks, for review, and gives their number. */
    propose(terms: Record<'term' | 'class' | 'example', string>[]): number {
      const keys = new Set(table.rows.map((row) => keyOf(get(row, 'term'))));
      const fresh = terms.filter(({ term }) => !keys.has(keyOf(term)) && keys.add(keyOf(term)));
      for (const term of fresh) {
        const row: string[] = [];
        set(row, 'accept', '');
        for (const [column, value] of Object.entries(term)) set(row, column as Column, value);
        table.rows.push(row);
      }
      return fresh.length;
    },
    /** With a byte-order mark, without which Excel misreads UTF-8. */
    save() {
      const rows = [...table.above, table.headers, ...table.rows.map((row) => headers.map((_, at) => row[at] ?? ''))];
      return writeFileAtomic(path, stringify(rows, { delimiter: table.delimiter, escape_formulas: true, bom: true }));
    },
  };
}

export async function openTermSheet(path: string, { mayBeNew = false } = {}): Promise<TermSheet> {
  const empty = () =>
    toSheet({ delimiter: /\.tsv$/i.test(path) ? '\t' : ',', above: [], headers: [...COLUMNS], rows: [] }, path);
  if (mayBeNew && !existsSync(path)) return empty();
  return withTextFile(path, (text) => (text.trim() ? toSheet(readTable(text), path) : empty()));
}

/** The ontology with the sheet's accepted terms in its dictionary, and its refused ones ruled out. */
export function withTerms(ontology: Ontology, sheet: TermSheet, path: string): Ontology {
  const [entities, rejected] = [[...ontology.entities], [...ontology.rejected]];
  const classes = new Map(ontology.classes.map(({ name }) => [name.toLowerCase(), name]));
  for (const row of sheet.rows()) {
    const [name, given, accepted] = [sheet.get(row, 'term'), sheet.get(row, 'class'), sheet.isAccepted(row)];
    if (accepted === false) rejected.push({ name });
    if (!accepted) continue;
    const known = classes.get(given.toLowerCase());
    if (!known) throw unreadable(`${path}: "${name}" has the class "${given}", which the ontology lacks.`);
    entities.push({ names: [name, ...splitList(sheet.get(row, 'synonyms'))], classes: [known] });
  }
  return { ...ontology, entities, rejected };
}
