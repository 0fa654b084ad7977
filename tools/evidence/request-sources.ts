import { DEFAULT_AUTHORITY, type EvidenceSource, type Passage, type SourceDocument } from '../../domain/evidence.ts';
import type { Request } from '../../domain/request.ts';
import { detectLanguage } from '../text/detect-language.ts';
import { atOnce, type Pausable } from './in-turns.ts';
import { createPassageIndex, indexPassages } from './passage-index.ts';
import { eachPassage, splitPassages } from './passages/split-passages.ts';
import { addressesUser, selfReports } from './self-reports.ts';

export interface RequestSources extends EvidenceSource {
  documents: SourceDocument[];
  /** All of the documents' passages, in order. */
  passages: Passage[];
}

/** The request's own sources as evidence; undefined when they hold no text. */
export const openRequestSources = (request: Request, language: string) => atOnce(readRequestSources(request, language));

/** The same with pauses, since 5 MB take seconds. */
export function* readRequestSources(request: Request, language: string): Pausable<RequestSources | undefined> {
  const documents = (request.sources ?? []).map((source, at): SourceDocument => {
    const { text, ...given } = typeof source === 'string' ? { text: source } : source;
    const { id = String(at + 1), authority = DEFAULT_AUTHORITY } = given;
    return { text, origin: { ...given, id, authority, private: given.private ?? false } };
  });
  const passages: Passage[] = [];
  for (const document of documents) {
    for (const passage of eachPassage(document, detectLanguage(document.text))) {
      passages.push(passage);
      yield;
    }
  }
  if (!passages.length) return undefined;
  const search = yield* indexPassages(passages, language);
  const searchUser = createPassageIndex(splitPassages(selfReports(userTurns(request), language), language), language);
  return {
    documents,
    passages,
    search: async (query) => [...search(query), ...(addressesUser(query.statement) ? searchUser(query) : [])],
  };
}

/** All that users wrote, the question last. */
export function userTurns({ messages = [], question = '' }: Request): string[] {
  return [...messages.filter(({ role }) => role === 'user').map(({ content }) => content), question];
}
