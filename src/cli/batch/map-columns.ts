import { badInput } from '../../../domain/errors.ts';
import { requestSchema } from '../../../domain/request.ts';
import { toSources } from '../../to-sources.ts';

export type Row = Record<string, unknown>;
export type Mapping = { field: string; column: string }[];

const FIELDS = ['id', ...Object.keys(requestSchema.shape)];

export function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseMapping(pairs: string[], fields = FIELDS): Mapping {
  const mapping: Mapping = [];
  for (const pair of pairs) {
    const [, field = '', column = ''] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
    if (!fields.includes(field)) {
      throw badInput(`Invalid --map "${pair}": write FIELD=COLUMN, where FIELD is one of ${fields.join(', ')}.`);
    }
    if (field !== 'sources' && mapping.some((earlier) => earlier.field === field)) {
      throw badInput(`--map names "${field}" twice. Only "sources" can take several columns.`);
    }
    mapping.push({ field, column });
  }
  return mapping;
}

export function findId(row: Row, mapping: Mapping): unknown {
  return findColumn(row, mapping.find(({ field }) => field === 'id')?.column ?? 'id');
}

/** Without a mapping the row is kept whole, so that a mistyped field is an error. */
export function mapColumns(row: Row, mapping: Mapping, fields = FIELDS): Row {
  if (mapping.length === 0) return row;
  const isKept = (name: string) =>
    fields.includes(name) && !mapping.some(({ field, column }) => field === name || column === name);
  const mapped = Object.fromEntries(Object.entries(row).filter(([name]) => isKept(name)));
  for (const { field, column } of mapping) {
    const value = findColumn(row, column);
    if (value === undefined || value === null) {
      const columns = Object.keys(row).join(', ');
      throw badInput(`The column "${column}" is ${value === null ? 'null' : `missing (this line has ${columns})`}.`);
    }
    mapped[field] = field === 'sources' ? [mapped.sources ?? [], toSources(value)].flat() : value;
  }
  return mapped;
}

/** A column by its name, or by a path with dots. */
function findColumn(row: Row, column: string): unknown {
  const path = Object.hasOwn(row, column) ? [column] : column.split('.');
  return path.reduce<unknown>(
    (value, key) => (isRow(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    row,
  );
}
