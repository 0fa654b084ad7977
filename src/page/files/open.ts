import { messageOf } from '../../../domain/errors.ts';
import { changeEvidence } from '../state/checker.ts';
import { type Draft, draft, type NamedSource } from '../state/draft.ts';
import { complain, inform } from '../state/notices.ts';
import { readOnServer } from '../state/server.ts';
import { startDraft } from '../state/storage.ts';
import { readDocxDraft } from './read-docx.ts';
import { reflow } from './reflow.ts';

async function readDraft(file: File): Promise<{ text: string; note?: string; file: Draft['file'] }> {
  const { name } = file;
  if (/\.docx$/i.test(name)) {
    const docx = new Uint8Array(await file.arrayBuffer());
    try {
      return { ...readDocxDraft(docx), file: { name, docx } };
    } catch (error) {
      throw new Error(`${name}: ${messageOf(error)}`);
    }
  }
  const read = await readOnServer(file);
  if (/\.pdf$/i.test(name)) return { ...read, text: reflow(read.text), file: { name } };
  const [first = 0, second = 0, third = 0] = new Uint8Array(await file.slice(0, 3).arrayBuffer());
  const hasBom = first >= 0xfe || (first === 0xef && second === 0xbb && third === 0xbf);
  return { ...read, file: { name, hasBom, hasCrlf: read.text.includes('\r\n') } };
}

const isEmpty = (name: string) => new Error(`${name} holds no text.`);

/** It takes over the sources at hand, since it is often the next version of the same piece. */
export async function openDraft([chosen, ...others]: File[]): Promise<void> {
  if (!chosen) return;
  try {
    if (others.length) throw new Error('Open one draft at a time. Drop sources on the Evidence panel.');
    const { text, note, file } = await readDraft(chosen);
    if (!text.trim()) throw isEmpty(chosen.name);
    await startDraft({ file, sources: draft.value.sources }, text);
    if (note) inform(`${chosen.name}: ${note}`);
  } catch (error) {
    complain(error);
  }
}

export function addSources(added: NamedSource[]): void {
  const sources = [...draft.value.sources];
  for (const source of added) {
    let id = source.id;
    for (let copy = 2; sources.some((one) => one.id === id); copy++) id = `${source.id} (${copy})`;
    sources.push({ ...source, id });
  }
  if (added.length) changeEvidence({ sources });
}

export async function openSources(files: File[]): Promise<void> {
  const { id } = draft.value;
  const [sources, notes, errors]: [NamedSource[], string[], string[]] = [[], [], []];
  for (const file of files) {
    try {
      const { text, note } = await readOnServer(file);
      if (!text.trim()) throw isEmpty(file.name);
      sources.push({ id: file.name, text });
      if (note) notes.push(`${file.name}: ${note}`);
    } catch (error) {
      errors.push(messageOf(error));
    }
  }
  if (draft.value.id === id) addSources(sources);
  if (errors.length) complain([...errors, ...notes].join(' '));
  else if (notes.length) inform(notes.join(' '));
}
