import { decodeHTMLStrict } from 'entities';
import { termsOf, WINDOW } from './entry.ts';
import { readDenial } from './read-denial.ts';

export interface Query {
  /** Without links and the marks of a post. */
  text: string;
  language: string;
  terms: string[];
  /** What it affirms or denies, in parts that a model can read. */
  windows: string[];
}

const LINK = /(?:https?:\/\/|pic\.twitter\.com\/)\S+/g;
/** How an embedded post is signed: "— Name (@handle) May 4, 2019". */
const SIGNATURE = /\(@\w+\) (\p{L}+) \d{1,2}, (\d{4})\s*$/u;
const TAG = /[#@](\w+)/g;
const JOINT = /(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])|_/g;
const PART = new RegExp(
  `.{1,${WINDOW}}$|.{${WINDOW >> 1},${WINDOW - 1}}[.!?。] ?|.{1,${WINDOW - 1}} |.{1,${WINDOW}}`,
  'gsu',
);

export function readQuery(given: string, language: string): Query {
  const [, month = '', year = ''] = SIGNATURE.exec(given) ?? [];
  const text = decodeHTMLStrict(given)
    .replace(SIGNATURE, '')
    .replace(LINK, ' ')
    .replace(TAG, (_, tag: string) => ` ${tag.replace(JOINT, ' ')}`)
    .replace(/\s+/g, ' ')
    .trim();
  const { core } = readDenial(text);
  return { text, language, terms: termsOf(`${core} ${month} ${year}`, language), windows: core.match(PART) ?? [''] };
}

/** The part of a long text that has most of these terms. */
export function nearestWindow({ windows, language }: Query, terms: string[]): string {
  if (windows.length < 2) return windows[0] ?? '';
  const wanted = new Set(terms.join(' ').split(' '));
  const shared = windows.map((window) => new Set(termsOf(window, language).filter((term) => wanted.has(term))).size);
  return windows[shared.indexOf(Math.max(...shared))] as string;
}
