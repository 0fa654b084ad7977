import type { Entity, Ontology } from '../../domain/ontology.ts';
import { unreadable } from '../documents/entry.ts';
import { readTable, splitList } from '../documents/read-csv.ts';
import { plainRelation, startOntology } from '../ontology/build-ontology.ts';

const NO_VALUE = /^(?:|[-–—?]|n\/a|#n\/a|null|none|nan|inf|#[a-z/0]+[!?]|unknown|tb[ad])$/i;
const FULL_WIDTH = /[０-９．（）]/g;
/** A spreadsheet's last row. */
const NO_THING = /^(?:(?:grand )?total:?|итого:?)$/i;
/** The headers of a column of names, the surest first. */
const NAMED = [
  /^(?:name|title|название|наименование)$/i,
  /^(?:product|item|model)[ _-]?(?:name|title)$|^(?:название|наименование) товара$/i,
  /^(?:product|item|товар)$/i,
];
const DECIMAL_COMMA = /^-?(?:\d+|\d{1,3}(?:[.\s]\d{3})+),\d+$/;

/**
 * A row of a catalogue is a thing, named in a column such as "name" or else the first, and each other column is a functional
 * property. A table with the columns subject, predicate and object holds triples.
 */
export function readTableFacts(text: string): Ontology {
  const { headers, rows, delimiter } = readTable(text.replace(FULL_WIDTH, (mark) => mark.normalize('NFKC')));
  if (headers.filter(Boolean).length < 2) throw unreadable('A table needs a row of headers, and two columns or more.');
  const columnOf = (...names: string[]) => headers.findIndex((header) => names.includes(header.toLowerCase()));
  const built = startOntology();
  const placeOf = (name: string) => built.place(name, () => ({ names: [name], classes: [] }));

  const triple = [columnOf('subject'), columnOf('predicate', 'relation', 'property'), columnOf('object', 'value')];
  if (!triple.includes(-1)) {
    for (const row of rows) {
      const [subject, relation, object = ''] = triple.map((column) => row[column]);
      if (subject && relation && !NO_VALUE.test(object)) built.facts.push([placeOf(subject), relation, object]);
    }
    return built.finish();
  }

  const named = NAMED.map((form) => headers.findIndex((header) => form.test(header))).find((at) => at >= 0);
  const [names, synonyms, classes] = [
    named ?? headers.findIndex(Boolean),
    columnOf('synonyms', 'aliases'),
    columnOf('class'),
  ];
  const cellsOf = headers.map(() => new Set<string>());
  for (const row of rows) for (const [at, cell] of row.entries()) cellsOf[at]?.add(cell);
  const columns = headers.flatMap((header, at) => {
    if (!header || [names, synonyms, classes].includes(at)) return [];
    const [, name = header, unit = ''] = /^(.+?) ?[([](.{1,20})[)\]]$/.exec(header) ?? [];
    return {
      at,
      unit,
      cells: cellsOf[at] ?? new Set<string>(),
      relation: { ...plainRelation(name), functional: true },
    };
  });
  const mark = decimalMarkOf(rows, delimiter);
  for (const row of rows.filter((one) => one[names] && !NO_THING.test(one[names]))) {
    const place = placeOf(row[names] ?? '');
    const entity = built.entities[place] as Entity;
    for (const name of splitList(row[synonyms] ?? '')) entity.names.push(name);
    for (const name of splitList(row[classes] ?? '')) entity.classes.push(name);
    for (const { at, unit, cells, relation } of columns) {
      if (at >= row.length) break;
      const values = valuesOf(row[at] ?? '', cells).filter((value) => !NO_VALUE.test(value));
      if (values.length > 1) relation.functional = false;
      for (const value of values) built.facts.push([place, relation.name, withUnit(value, unit, mark)]);
    }
  }
  built.relations.push(...columns.map(({ relation }) => relation));
  return built.finish();
}

/** "red, blue" is a list and "Albion, Oregon" is not, unless a part of it is a whole cell elsewhere in the column. */
function valuesOf(cell: string, column: Set<string>): string[] {
  const parts = cell.split(/, ?/);
  const areWords = parts.every((part) => /^\p{L}[\p{L} -]{0,24}$/u.test(part));
  const isList = areWords && parts.some((part) => /^\p{Ll}/u.test(part) || column.has(part));
  return isList ? parts : splitList(cell);
}

/** The table's own numbers tell. If none does, a spreadsheet that parts cells with semicolons writes a comma. */
function decimalMarkOf(rows: string[][], delimiter: string): ',' | '.' | undefined {
  const has = (form: RegExp) => rows.some((row) => row.some((cell) => form.test(cell)));
  const [comma, point] = [has(/^-?[\d.\s]+,\d\d?$/), has(/^-?[\d,]+\.\d\d?$/)];
  if (comma !== point) return comma ? ',' : '.';
  return delimiter === ';' ? undefined : '.';
}

function withUnit(cell: string, unit: string, mark: ',' | '.' | undefined): string {
  const isDecimal = DECIMAL_COMMA.test(cell) && (mark !== '.' || !/,\d{3}$/.test(cell));
  const isGrouped = mark === ',' && /^-?[1-9]\d{0,2}(?:\.\d{3})+$/.test(cell);
  const isSpaced = /^-?\d{1,3}(?:\s\d{3})+$/.test(cell);
  const plain = isDecimal || isGrouped || isSpaced ? cell.replace(/[.\s]/g, '').replace(',', '.') : cell;
  const value = /^-?\d\.\d+e[-+]\d\d$/i.test(plain) ? String(Number(plain)) : plain;
  if (!unit || !/^-?[\d.,]+$/.test(value)) return value;
  return /^\p{Sc}$/u.test(unit) ? unit + value : `${value} ${unit}`;
}
