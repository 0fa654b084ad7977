import { toManipulation } from '../agents/flag-manipulation.ts';
import { readRhetoric } from '../agents/read-rhetoric.ts';
import { parseInput } from '../domain/errors.ts';
import type { OpenLlm } from '../domain/llm.ts';
import type { FindManipulation } from '../domain/manipulation.ts';
import { type Screening, type ScreenRequest, screenRequestSchema } from '../domain/screen.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { hashOf } from '../tools/storage/hash.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { createOffsets, createSpanner } from '../tools/text/offsets.ts';
import { createWordLocator, refuserOf } from './parse-labelled.ts';
import type { ResolvedSettings } from './resolve-settings.ts';
import { screenNews } from './screen-news.ts';

export interface ScreenOptions {
  settings: ResolvedSettings;
  encoders: Encoders;
  signal: AbortSignal;
  /** Whether `images` may name files. */
  files: boolean;
  findManipulation: FindManipulation;
  llm: OpenLlm | undefined;
  fingerprint(): string;
}

/** The signals that stand beside a verdict and need no evidence. */
export async function screen(given: ScreenRequest, options: ScreenOptions): Promise<Screening> {
  const request = parseInput(screenRequestSchema, given, 'request');
  const seen = request.images?.length
    ? await (await import('./screen-pictures.ts')).screenPictures(request, options.settings, options.encoders, options)
    : undefined;
  const notes: string[] = [];
  const manipulation = await screenManipulation(request, options.findManipulation, notes);
  const llm = options.llm?.(options.signal);
  const news = await screenNews(request, options.settings, options.encoders);
  return {
    manipulation,
    rhetoric: llm ? await readRhetoric(request, llm) : null,
    risk: news.risk,
    pictures: seen?.pictures ?? [],
    notes: [...notes, ...news.notes],
    fingerprint: hashOf([options.fingerprint(), news.weights, seen?.weights]).slice(0, 16),
    ...(llm && { llm: llm.usage() }),
    ...(request.metadata !== undefined && { metadata: request.metadata }),
  };
}

async function screenManipulation(request: ScreenRequest, find: FindManipulation, notes: string[]) {
  const { text, title, language: tag, offsets } = request;
  const language = languageOf({ text, question: title, language: tag });
  const locate = createWordLocator(request, refuserOf('request'));
  const { toUtf16 } = createOffsets(offsets === 'codepoint' ? text : '');
  const spans = request.spans
    ?.map((span, at) => locate(span, `spans.${at}`))
    .map(({ start, end }) => ({ start: toUtf16(start), end: toUtf16(end) }))
    .sort((a, b) => a.start - b.start);

  const found = await find(text, language, spans);
  if (!found) notes.push(`Not screened for manipulation: no head fits the language "${language}" and its model.`);
  const wordless = found && spans ? spans.length - found.length : 0;
  if (wordless) notes.push(`${wordless} of the spans hold no word of prose, and were left out.`);
  return toManipulation(found, createSpanner(text, offsets));
}
