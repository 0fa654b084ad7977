import type { Ontology } from '../../domain/ontology.ts';
import { unreadable } from '../documents/entry.ts';
import { readTable } from '../documents/read-csv.ts';
import { plainRelation, startOntology } from '../ontology/build-ontology.ts';

const NO_VALUE = /^(?:|[-–—?]|n\/a|#n\/a|null|none|nan|inf|#[a-z/0]+[!?]|unknown|tb[ad])$/i;
const FULL_WIDTH = /[０-９．（）]/g;
/** A spreadsheet's last row, and the fence round a pasted table. */
const NO_THING = /^(?:(?:grand )?total:?|итого:?|```\w*)$/i;
const LIST = /\s*[|;]\s*/;

/**
 * A row of a catalogue is a thing, named in the column "name" or else the first, and each other column is a functional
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

  const named = columnOf('name', 'title', 'название');
  const [names, synonyms, classes] = [
    named < 0 ? headers.findIndex(Boolean) : named,
    columnOf('synonyms', 'aliases'),
    columnOf('class'),
  ];
  const columns = headers.flatMap((header, at) => {
    if (!header || [names, synonyms, classes].includes(at)) return [];
    const [, name = header, unit = ''] = /^(.+?) ?[([](.{1,20})[)\]]$/.exec(header) ?? [];
    return { at, unit, relation: { ...plainRelation(name), functional: true } };
  });
  for (const row of rows.filter((one) => one[names] && !NO_THING.test(one[names]))) {
    const place = placeOf(row[names] ?? '');
    built.entities[place]?.names.push(...(row[synonyms] ?? '').split(LIST).filter(Boolean));
    built.entities[place]?.classes.push(...(row[classes] ?? '').split(LIST).filter(Boolean));
    for (const { at, unit, relation } of columns) {
      const values = (row[at] ?? '').split(LIST).filter((value) => !NO_VALUE.test(value));
      if (values.length > 1) relation.functional = false;
      for (const value of values) built.facts.push([place, relation.name, withUnit(value, unit, delimiter)]);
    }
  }
  built.relations.push(...columns.map(({ relation }) => relation));
  return built.finish();
}

/** Spreadsheets that part cells with semicolons write a decimal comma. */
function withUnit(cell: string, unit: string, delimiter: string): string {
  const isDecimal = /^-?\d+,\d+$/.test(cell) && (delimiter === ';' || !/,\d{3}$/.test(cell));
  const plain = isDecimal ? cell.replace(',', '.') : cell;
  const value = /^-?\d\.\d+e[-+]\d\d$/i.test(plain) ? String(Number(plain)) : plain;
  if (!unit || !/^-?[\d.,]+$/.test(value)) return value;
  return /^\p{Sc}$/u.test(unit) ? unit + value : `${value} ${unit}`;
}
