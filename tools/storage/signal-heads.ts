import type { z } from 'zod';
import { hashOf } from './hash.ts';
import { headPath, isHeadName, prepareWeightsFile, readHeadFile } from './head-store.ts';

/** A kind of head, as `factmend train` names it, and the codec of its file. */
export interface HeadKind<Head> {
  name: string;
  schema: z.ZodType<Head, object>;
  loadShipped(): Promise<{ default: unknown }>;
}

/** A user's head, or else the shipped one. */
export async function loadHead<Head>(kind: HeadKind<Head>, own?: { home: string; nameOrFile: string }) {
  const open = (content: unknown) => ({ head: kind.schema.parse(content), hash: hashOf(content) });
  if (!own) return open((await kind.loadShipped()).default);
  return readHeadFile(pathOf(kind, own.home, own.nameOrFile), open, `factmend train ${kind.name}`);
}

/** Fails before any training if the head could not be saved. */
export async function prepareToSave<Head>(kind: HeadKind<Head>, home: string, nameOrFile: string) {
  const file = pathOf(kind, home, nameOrFile);
  const write = await prepareWeightsFile(file, `head for ${kind.name}`, (earlier) => earlier.kind === kind.name);
  return { file, save: (head: Head) => write(kind.schema.encode(head)) };
}

/** Heads of two kinds may share a name. */
function pathOf({ name }: { name: string }, home: string, nameOrFile: string): string {
  const path = headPath(home, nameOrFile);
  return isHeadName(nameOrFile) ? path.replace(/json$/, `${name}.json`) : path;
}
