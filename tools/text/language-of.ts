import type { Request } from '../../domain/request.ts';
import { detectLanguage } from './detect-language.ts';
import { sliceOf } from './ranges.ts';
import { unfence } from './unfence.ts';

const LOOK_BACK = 500;

/** The primary subtag of the answer's language. The question helps where the answer is a word or two. */
export function languageOf({ language, text, question = '', preceding = '' }: Request): string {
  const body = preceding.slice(-LOOK_BACK) + sliceOf(text, unfence(text));
  return language?.split('-')[0]?.toLowerCase() ?? detectLanguage(body.length < 40 ? `${body}\n${question}` : body);
}

/** A sentence of an English answer that is written in another script is in another language. */
export function languageOfSentence(statement: string, answerLanguage: string): string {
  const isOtherScript = answerLanguage === 'en' && /[^\P{L}\p{sc=Latin}]{2}/u.test(statement);
  return isOtherScript ? detectLanguage(statement) : answerLanguage;
}
