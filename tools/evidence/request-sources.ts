import type { EvidenceSource, SourceDocument } from '../../domain/evidence.ts';
import type { Request } from '../../domain/request.ts';
import { detectLanguage } from '../text/detect-language.ts';
import { sliceOf } from '../text/ranges.ts';
import { splitSentences } from '../text/split-sentences.ts';
import { createPassageIndex } from './passage-index.ts';
import { splitPassages } from './passages/split-passages.ts';

const DEFAULT_AUTHORITY = 0.5;
const FIRST_PERSON =
  /(?<!\p{L})(i|my|we|our|ich|mein\p{L}*|je|j|mon|ma|mes|yo|mis?|soy|tengo|я|мо[йяиё]|меня)(?!\p{L})|我/iu;

/** The request's own sources as evidence; undefined when they hold no text. */
export function openRequestSources(request: Request, language: string): EvidenceSource | undefined {
  const documents = (request.sources ?? []).map((source, at): SourceDocument => {
    const { text, ...given } = typeof source === 'string' ? { text: source } : source;
    const { id = String(at + 1), authority = DEFAULT_AUTHORITY } = given;
    return { text, origin: { ...given, id, authority, private: given.private ?? false } };
  });
  const split = (document: SourceDocument) => splitPassages(document, detectLanguage(document.text));
  const passages = documents.flatMap(split);
  if (!passages.length) return undefined;
  const search = createPassageIndex([...passages, ...selfReports(request, language).flatMap(split)], language);
  return { search: async (query) => search(query) };
}

/** What users said of themselves. It yields to any source that says otherwise. */
function selfReports({ messages = [], question = '' }: Request, language: string): SourceDocument[] {
  const origin = { id: 'user', title: 'The user says', authority: 0, private: false };
  return [...messages.filter(({ role }) => role === 'user').map(({ content }) => content), question]
    .flatMap((turn) => splitSentences(turn, language).map((range) => sliceOf(turn, range)))
    .filter((sentence) => /[.!。！]$/.test(sentence) && FIRST_PERSON.test(sentence))
    .map((text) => ({ origin, text }));
}
