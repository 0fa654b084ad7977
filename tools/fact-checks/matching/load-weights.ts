import { readFileSync } from 'node:fs';
import { FactmendError } from '../../../domain/errors.ts';
import { decode } from '../../documents/decode.ts';
import { headPath } from '../../storage/head-store.ts';
import SHIPPED from '../weights/matcher.json' with { type: 'json' };
import { type MatchWeights, type Ranker, rankerSchema } from './weights.ts';

export const matcherPath = (home: string, nameOrFile: string) => headPath(home, nameOrFile, 'matchers');

/** The shipped weights, with the user's ranker if `matcher` names one. */
export function loadWeights({ home, matcher }: { home: string; matcher?: string | undefined }): MatchWeights {
  return { ...SHIPPED, ranker: matcher ? readRanker(matcherPath(home, matcher)) : rankerSchema.parse(SHIPPED.ranker) };
}

function readRanker(file: string): Ranker {
  try {
    return rankerSchema.parse(JSON.parse(decode(readFileSync(file)) ?? ''));
  } catch (cause) {
    const message = `${file} is missing, or is not a matcher that this version can read. Make one with factmend train match.`;
    throw new FactmendError('invalid-input', message, { cause });
  }
}
