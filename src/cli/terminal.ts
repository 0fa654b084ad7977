import { once } from 'node:events';
import { styleText } from 'node:util';

export type Paint = (format: Parameters<typeof styleText>[0], text: string) => string;

/** What a terminal would obey, or reorder a line by, rather than show. Tabs and line ends are harmless. */
const CONTROLS = /(?!\t|\r?\n)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

const asEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Spells out control characters as JSON does, so JSON stays valid and means the same. */
export function printable(text: string): string {
  return text.replace(CONTROLS, asEscape);
}

export function toJson(value: unknown, indent?: number): string {
  return `${printable(JSON.stringify(value, null, indent))}\n`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function listFew(names: string[], few = 3): string {
  return names.slice(0, few).join(', ') + (names.length > few ? ` and ${names.length - few} more` : '');
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export function painterFor(stream: NodeJS.WriteStream): Paint {
  const coloured = stream.isTTY && stream.hasColors();
  // By default, styleText asks whether stdout has colours, whichever stream is meant.
  return (format, text) => (coloured ? styleText(format, text, { stream }) : text);
}

export async function print(output: string | Uint8Array): Promise<void> {
  if (process.stdout.isTTY) showStatus('');
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

export function printMessage(message: string): void {
  showStatus('');
  process.stderr.write(`${printable(message)}\n`);
}

let status = '';

/** Redraws the one line of progress, on a terminal only; an empty text clears it. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb' || text === status) return;
  status = text;
  stderr.cursorTo(0);
  stderr.write(printable(text).slice(0, (stderr.columns || 80) - 1));
  stderr.clearLine(1);
}
