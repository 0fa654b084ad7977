import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { readPlainText } from '../../tools/documents/read-document.ts';
import { ALL_SETTINGS } from '../parse-setting.ts';
import { type GivenSetting, meantName } from './given-setting.ts';

const NAMES = Object.keys(ALL_SETTINGS).filter((name) => name !== 'config');
const ALWAYS_A_PATH = /^(home|cache|ontology|dictionary)$/;

/** A JSON object of settings, with comments if wanted. Its paths are read from its own folder. */
export function readConfigFile(file: string): GivenSetting[] {
  const text = readPlainText(file, readBytes(file));
  const line = (offset: number) => `${file}, line ${text.slice(0, offset).split('\n').length}`;
  const invalid = (offset: number, cause: string) => new FactmendError('invalid-input', `${line(offset)}: ${cause}`);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || root?.type !== 'object') {
    const cause = error ? ` (${printParseErrorCode(error.error)})` : '';
    throw invalid(error?.offset ?? 0, `not a JSON object${cause}. Write one like {"threads": 2}, and \\\\ for \\.`);
  }

  const seen = new Set<string>();
  return (root.children ?? []).map(({ offset, children }) => {
    const [name, given] = (children ?? []).map(getNodeValue);
    if (!NAMES.includes(name)) {
      const meant = meantName(name, NAMES);
      const fix = meant ? `Did you mean "${meant}"?` : '`factmend serve --help` lists them; write each in camel case.';
      throw invalid(offset, `unknown setting ${JSON.stringify(name)}. ${fix}`);
    }
    if (seen.has(name)) throw invalid(offset, `"${name}" is set twice. Keep one.`);
    seen.add(name);
    const isPath = given && typeof given === 'string' && (ALWAYS_A_PATH.test(name) || /^\.\.?[\\/]/.test(given));
    // JSON reads the \t and \n of "C:\temp\new" as a tab and a line break.
    if (isPath && /\p{Cc}/u.test(given)) throw invalid(offset, `"${name}" has a single \\. Write \\\\ or / in a path.`);
    return { name, value: isPath ? resolve(dirname(file), given) : given, place: `${line(offset)}: ${name}` };
  });
}

function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const fix = 'Check --config and FACTMEND_CONFIG.';
    throw new FactmendError('invalid-input', `Cannot read the configuration ${file} (${messageOf(error)}). ${fix}`);
  }
}
