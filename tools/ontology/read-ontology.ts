import { createReadStream } from 'node:fs';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import type { Ontology } from '../../domain/ontology.ts';
import { decode, NOT_TEXT } from '../documents/decode.ts';
import { inFile, MAX_TEXT_BYTES, oversized, unreadable } from '../documents/entry.ts';
import { parseJson } from '../documents/parse-json.ts';
import { readBody } from '../evidence/network/read-body.ts';
import { readForm } from './read-form.ts';
import { readTurtle } from './read-turtle.ts';

const JSON_START = /^\s*(?:```json\w*\s*)?(?:\/\/.*[\r\n]\s*)*(?:\{|\[\s*[{["])/;
const CONVERT = 'Convert it to Turtle, as Protégé and `riot` can.';

/** Turtle or the JSON form, as text or parsed. */
export function readOntology(given: string | object): Ontology {
  if (typeof given !== 'string') {
    if ('@context' in given || '@graph' in given) throw unreadable(`Invalid ontology: it is JSON-LD. ${CONVERT}`);
    return readForm(given);
  }
  if (/^\s*<(?:\?xml|!DOCTYPE|rdf:RDF|Ontology)\s/.test(given))
    throw unreadable(`Invalid ontology: it is XML. ${CONVERT}`);
  return JSON_START.test(given) ? readOntology(parseJson(given) as object) : readTurtle(given);
}

/** Gives a text file, or the `content` of that name, to `read`. Whatever is wrong with it, the error names it. */
export async function withTextFile<Result>(
  path: string,
  read: (text: string) => Result,
  content?: Uint8Array,
): Promise<Result> {
  try {
    const bytes = content ?? (await readBody(createReadStream(path), MAX_TEXT_BYTES));
    if (!bytes || bytes.length > MAX_TEXT_BYTES)
      throw oversized(`It is over ${MAX_TEXT_BYTES / 1e6} MB. Split it into several files.`);
    const text = decode(bytes);
    if (text === null) throw unreadable(NOT_TEXT);
    return read(text);
  } catch (error) {
    if (error instanceof FactmendError) throw inFile(path, error);
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    const cause = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[code] ?? messageOf(error);
    throw unreadable(`Cannot read ${path}: ${cause}.`, error);
  }
}
