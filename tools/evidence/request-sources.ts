import type { EvidenceSource, Passage, SourceDocument } from '../../domain/evidence.ts';
import type { Request } from '../../domain/request.ts';
import { detectLanguage } from '../text/detect-language.ts';
import { sliceOf } from '../text/ranges.ts';
import { splitSentences } from '../text/split-sentences.ts';
import { createPassageIndex } from './passage-index.ts';
import { splitPassages } from './passages/split-passages.ts';

const DEFAULT_AUTHORITY = 0.5;
const FIRST_PERSON =
  /(?<!\p{L})(i|my|we|our|ich|mein\p{L}*|je|j|mon|ma|mes|yo|mis?|soy|tengo|я|мо[йяиё]|меня)(?!\p{L})|我/iu;

export interface RequestSources extends EvidenceSource {
  documents: SourceDocument[];
  /** All of the documents' passages, in order. */
  passages: Passage[];
}

/** The request's own sources as evidence; undefined when they hold no text. */
export function openRequestSources(request: Request, language: string): RequestSources | undefined {
  const documents = (request.sources ?? []).map((source, at): SourceDocument => {
    const { text, ...given } = typeof source === 'string' ? { text: source } : source;
    const { id = String(at + 1), authority = DEFAULT_AUTHORITY } = given;
    return { text, origin: { ...given, id, authority, private: given.private ?? false } };
  });
  const split = (document: SourceDocument) => splitPassages(document, detectLanguage(document.text));
  const passages = documents.flatMap(split);
  if (!passages.length) return undefined;
  const search = createPassageIndex([...passages, ...selfReports(request, language).flatMap(split)], language);
  return { documents, passages, search: async (query) => search(query) };
}

/** All that users wrote, the question last. */
export function userTurns({ messages = [], question = '' }: Request): string[] {
  return [...messages.filter(({ role }) => role === 'user').map(({ content }) => content), question];
}

/** What users said of themselves. It yields to any source that says otherwise. */
function selfReports(request: Request, language: string): SourceDocument[] {
  const origin = { id: 'user', title: 'The user says', authority: 0, private: false };
  return userTurns(request)
    .flatMap((turn) => splitSentences(turn, language).map((range) => sliceOf(turn, range)))
    .filter((sentence) => /[.!。！]$/.test(sentence) && FIRST_PERSON.test(sentence))
    .map((text) => ({ origin, text }));
}
