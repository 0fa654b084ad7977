import { badInput, parseInput } from '../../domain/errors.ts';
import { type Request, requestSchema } from '../../domain/request.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { isFolder, readSourceFile, readTextFile, STDIN, type TextFile } from './text-file.ts';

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
    if (await isFolder(path)) {
      throw badInput(
        `--source takes a file, not a folder. Repeat it for each file, or run "factmend corpus add ${path}" and leave it out.`,
      );
    }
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
  const file = await readTextFile(path).catch((error) => {
    if (!/\.(?:docx|pdf)$/i.test(path) || error.code !== 'invalid-input') throw error;
    throw badInput(`${error.message} The review page of "factmend serve" opens DOCX and PDF drafts as they are.`);
  });
  if (!file.text.trim()) throw badInput(`${file.name} is empty. Give the answer to check as a file, or pipe it in.`);
  return { file, request: { ...fields, text: file.text } };
}
