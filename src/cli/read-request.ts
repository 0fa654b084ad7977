import { badInput, parseInput } from '../../domain/errors.ts';
import { type Request, requestSchema } from '../../domain/request.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { readSourceFile, readTextFile, STDIN, type TextFile } from './text-file.ts';

export type RequestFlags = SettingsInput &
  Pick<Request, 'question' | 'language' | 'asOf' | 'offsets'> & {
    source?: string[];
    collection?: string[];
    json?: boolean;
  };

/** The request fields that the flags give, validated. `input` is the command's own file. */
export async function readRequestFlags(input: string, flags: RequestFlags): Promise<Omit<Request, 'text'>> {
  const { source: paths, collection: collections, question, evidence, language, asOf, offsets } = flags;
  if (input === STDIN && paths?.includes(STDIN)) {
    throw badInput('Standard input can be read only once. Give the answer or the source as a file.');
  }
  const sources = [];
  for (const path of new Set(paths)) {
    const { name, text } = await readSourceFile(path);
    sources.push({ id: name, text });
  }
  const given = { text: '', question, evidence, collections, language, asOf, offsets, ...(paths && { sources }) };
  const { text: _, ...fields } = parseInput(requestSchema, given, 'flag');
  return fields;
}

export async function readRequest(path: string, flags: RequestFlags): Promise<{ file: TextFile; request: Request }> {
  // Marking up the text takes JavaScript's own offsets.
  const fields = await readRequestFlags(path, flags.json ? flags : { ...flags, offsets: undefined });
  const file = await readTextFile(path);
  if (!file.text.trim()) throw badInput(`${file.name} is empty. Give the answer to check as a file, or pipe it in.`);
  return { file, request: { ...fields, text: file.text } };
}
