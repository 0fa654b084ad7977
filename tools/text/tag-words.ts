import model from 'wink-eng-lite-web-model';
import winkNLP, { type PartOfSpeech, type WinkMethods } from 'wink-nlp';
import type { Range } from '../../domain/text.ts';

/** A word or a punctuation mark, with its universal part of speech. */
export interface Tagged extends Range {
  text: string;
  tag: PartOfSpeech;
}

let tagger: WinkMethods | undefined;

/** For English. The tagger most often errs by taking a noun for a verb, or the reverse. */
export function tagWords(text: string): Tagged[] {
  tagger ??= winkNLP(model, ['pos']);
  const tokens = tagger.readDoc(text).tokens();
  const tags = tokens.out(tagger.its.pos) as PartOfSpeech[];
  let end = 0;
  return tokens.out().flatMap((word, at) => {
    const start = text.indexOf(word, end);
    if (start < 0) return [];
    end = start + word.length;
    return [{ start, end, text: word, tag: tags[at] ?? 'X' }];
  });
}
