import type { Table } from 'mdast';
import { type Piece, splitPieces } from './split-pieces.ts';

/** Corner cells of a table whose rows are properties, and whose columns are the things compared. */
const PROPERTY =
  /^(?:|features?|attributes?|aspects?|property|criteri(?:a|on)|field|spec(?:ification)?s?|metric|параметр|merkmal|critère|característica|项目)$/i;
const VALUE = /^(?:values?|details?|info(?:rmation)?|значение|wert|valeur|valor)$/i;
const COUNTER = /^(?:|no\.?|nr\.?|№|序号)$/i;

/** The sentences in a table's body, each with the headers that say what it is about. */
export function readTable(block: string, table: Table, subject: string, language: string): [label: string, Piece][] {
  const [head, ...rows] = table.children;
  const textOf = (cell: Table['children'][number]['children'][number] | undefined) =>
    (cell && splitPieces(block, cell, language, true)[0]?.text.replace(/[:：]$/, '')) ?? '';
  const columns = head?.children.map(textOf) ?? [];
  const numbered = columns.length > 2 && COUNTER.test(columns[0] ?? '') && textOf(rows[0]?.children[0]) === '1';
  const labelColumn = columns.length === 1 ? -1 : numbered ? 1 : 0;
  const transposed = PROPERTY.test(columns[labelColumn] ?? 'none');

  let rowLabel = '';
  return rows.flatMap(({ children: cells }) => {
    // An empty first cell continues the row above.
    rowLabel = textOf(cells[labelColumn]) || rowLabel;
    return cells.flatMap((cell, index) => {
      if (index <= labelColumn) return [];
      const column = columns[index] ?? '';
      const headers = VALUE.test(column) ? [subject, rowLabel] : transposed ? [column, rowLabel] : [rowLabel, column];
      const label = headers.filter(Boolean).join(', ');
      return splitPieces(block, cell, language).map((piece): [string, Piece] => [label, piece]);
    });
  });
}
