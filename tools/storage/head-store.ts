import { constants, existsSync, readFileSync } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { FactmendError, messageOf } from '../../domain/errors.ts';
import { decode } from '../documents/decode.ts';
import type { Head } from '../judging/head.ts';
import { type HeadOrigin, packHead, trainedHeadFileSchema, unpackHead } from '../judging/head-file.ts';
import { hashOf } from './hash.ts';

/** A head that a user trained. */
export interface TrainedHead extends HeadOrigin {
  head: Head;
  file: string;
  hash: string;
}

/** A name has only letters, digits, "-" and "_"; anything else is a path. */
export function isHeadName(nameOrFile: string): boolean {
  return /^[\w-]+$/.test(nameOrFile);
}

export function headPath(home: string, nameOrFile: string, folder = 'heads'): string {
  return isHeadName(nameOrFile) ? join(home, folder, `${nameOrFile}.json`) : resolve(nameOrFile);
}

export function readHead(file: string): TrainedHead {
  return readHeadFile(file, (content) => openHead(file, content), 'factmend train');
}

/** `command` is what makes such a head. */
export function readHeadFile<Opened>(file: string, open: (content: unknown) => Opened, command: string): Opened {
  if (!existsSync(file)) {
    throw new FactmendError('invalid-input', `There is no head ${file}. Check its name, or make it with ${command}.`);
  }
  try {
    return open(JSON.parse(decode(readFileSync(file)) ?? ''));
  } catch (cause) {
    const message = `${file} is not a head that this version can read. Make one with ${command}.`;
    throw new FactmendError('invalid-input', message, { cause });
  }
}

export async function prepareHeadFile(file: string): Promise<(head: Head, origin: HeadOrigin) => Promise<TrainedHead>> {
  const save = await prepareWeightsFile(
    file,
    'head',
    ({ kind, encoder }) => !kind && trainedHeadFileSchema.shape.encoder.safeParse(encoder).success,
  );
  return async (head, origin) => {
    const content = { ...origin, ...packHead(head) };
    await save(content);
    return openHead(file, content);
  };
}

/**
 * Fails before any training if the file cannot be written, or holds something other than earlier weights of this `kind`.
 * Those may be of any version, so that training again can replace what is out of date.
 */
export async function prepareWeightsFile(
  file: string,
  kind: string,
  isEarlier: (content: Record<string, unknown>) => boolean,
) {
  const refuse = (cause: unknown): never => {
    const message = `Cannot save the ${kind} as ${file}: ${messageOf(cause)}. Choose another name or file.`;
    throw new FactmendError('invalid-input', message, { cause });
  };
  if (existsSync(file) && !holds(file, isEarlier)) refuse(`it exists, and is not a ${kind}`);
  await mkdir(dirname(file), { recursive: true }).catch(refuse);
  await access(dirname(file), constants.W_OK).catch(refuse);
  return (content: object) => writeFileAtomic(file, JSON.stringify(content)).catch(refuse);
}

function openHead(file: string, content: unknown): TrainedHead {
  const parsed = trainedHeadFileSchema.parse(content);
  const { encoder, model, setting } = parsed;
  return { file, encoder, model, setting, head: unpackHead(parsed), hash: hashOf(parsed) };
}

function holds(file: string, test: (content: Record<string, unknown>) => boolean): boolean {
  try {
    return test(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return false;
  }
}
