import { badInput, FactmendError } from '../../domain/errors.ts';
import { type LabelledLine, labelledLineSchema } from '../../domain/labelled.ts';
import { parseLabelled } from '../parse-labelled.ts';
import { openBatchInput } from './batch/batch-input.ts';
import { mapColumns, parseMapping, type Row } from './batch/map-columns.ts';
import { parseRow, placeOf } from './batch/run-line.ts';
import { count } from './terminal.ts';
import { nameOf } from './text-file.ts';

const FIELDS = Object.keys(labelledLineSchema.shape);
const SHOWN = 10;

export function readLabelled(path: string, map: string[] = []): Promise<LabelledLine[]> {
  return readRows(path, map, FIELDS, (line) => {
    parseLabelled(line, 'answer');
    return line as LabelledLine;
  });
}

/** Any bad line stops the command before it starts: figures from a part of the file would pass for the whole's. */
export async function readRows<Line>(
  path: string,
  map: string[],
  fields: string[],
  parse: (line: Row) => Line,
): Promise<Line[]> {
  const mapping = parseMapping(map, fields);
  const input = await openBatchInput(path);
  const lines: Line[] = [];
  const problems: string[] = [];
  try {
    for await (const line of input.lines()) {
      try {
        lines.push(parse({ id: line.number, ...mapColumns(parseRow(line.text), mapping, fields) }));
      } catch (error) {
        if (!(error instanceof FactmendError)) throw error;
        problems.push(`${placeOf(line)}: ${error.message}`);
      }
    }
  } finally {
    await input.close();
  }
  if (!problems.length) return lines;
  const rest = problems.length > SHOWN ? [`… and ${problems.length - SHOWN} more.`] : [];
  const title = `${nameOf(path)} has ${count(problems.length, 'bad line')}. Mend them, or name other columns with --map.`;
  throw badInput([title, ...problems.slice(0, SHOWN), ...rest].join('\n'));
}
