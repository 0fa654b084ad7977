import { readFile, stat } from 'node:fs/promises';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import type { Ontology } from '../../domain/ontology.ts';
import { decode, NOT_TEXT } from '../documents/decode.ts';
import { MAX_TEXT_BYTES, unreadable } from '../documents/entry.ts';
import { readForm } from './read-form.ts';
import { readTurtle } from './read-turtle.ts';

const CONVERT = 'Convert it to Turtle, as Protégé and `riot` can.';

/** Turtle or the JSON form, as text or parsed. */
export function readOntology(given: string | object): Ontology {
  if (typeof given !== 'string') {
    if ('@context' in given || '@graph' in given) throw unreadable(`Invalid ontology: it is JSON-LD. ${CONVERT}`);
    return readForm(given);
  }
  if (/^\s*<(?:\?xml|!DOCTYPE|rdf:RDF|Ontology)\s/.test(given))
    throw unreadable(`Invalid ontology: it is XML. ${CONVERT}`);
  if (!/^\s*(?:\{|\[\s*[{["])/.test(given)) return readTurtle(given);
  let value: object;
  try {
    value = JSON.parse(given);
  } catch (error) {
    throw unreadable(`Invalid ontology: not JSON (${messageOf(error)}).`);
  }
  return readOntology(value);
}

/** Gives a text file, or the `content` of that name, to `read`. Whatever is wrong with it, the error names it. */
export async function withTextFile<Result>(
  path: string,
  read: (text: string) => Result,
  content?: Uint8Array,
): Promise<Result> {
  try {
    if ((content?.length ?? (await stat(path)).size) > MAX_TEXT_BYTES) {
      throw new FactmendError('too-large', `It is over ${MAX_TEXT_BYTES / 1e6} MB. Split it into several files.`);
    }
    const text = decode(content ?? (await readFile(path)));
    if (text === null) throw unreadable(NOT_TEXT);
    return read(text);
  } catch (error) {
    if (error instanceof FactmendError)
      throw new FactmendError(error.code, `${path}: ${error.message}`, { cause: error });
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    const cause = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[code] ?? messageOf(error);
    throw unreadable(`Cannot read ${path}: ${cause}.`, error);
  }
}
