export interface BenchFlags {
  data: string;
  /** False to run without it. */
  peer?: string | false;
  python: string;
  pairs: number;
  answers: number;
  chunks: number;
  inFlight: number;
  each: number;
  runs: number;
}

/** Measures one thing, and gives it as Markdown. */
export type Part = (flags: BenchFlags) => Promise<string>;

export function renderSection(title: string, rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  const [head, ...body] = rows.map((row) => widths.map((width, at) => (row[at] ?? '').padEnd(width)));
  const lines = [head ?? [], widths.map((width) => '-'.repeat(width)), ...body];
  return `### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('')}`;
}
