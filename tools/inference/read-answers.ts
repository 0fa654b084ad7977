import type { FoundAnswer } from '../../domain/encoder.ts';
import type { Range } from '../../domain/text.ts';
import { softmax } from '../learning/softmax.ts';
import { findWords } from '../text/words.ts';
import type { Session } from './session.ts';

const MAX_ANSWERS = 8;
/** As in the question-answering pipeline of transformers. */
const MAX_ANSWER_TOKENS = 15;

export async function readAnswers(session: Session, question: string, passage: string): Promise<FoundAnswer[]> {
  const run = await session({ premise: question, hypothesis: passage }, ['start_logits', 'end_logits']);
  const shares = (output: string) => {
    const logits = run.rows(output, 0, 1);
    if (!logits.length || logits.some(Number.isNaN)) throw new Error('it gave no usable scores');
    // The first token competes too: a model that can abstain points at it.
    return softmax([...logits.subarray(run.hypothesisAt, run.hypothesisAt + run.tokens.length), logits[0] as number]);
  };
  const [starts, ends] = [shares('start_logits'), shares('end_logits')];
  const words = run.tokens.map(toWholeWords(passage));

  const answers = new Map<string, FoundAnswer>();
  for (const [first, { start }] of words.entries()) {
    for (const [further, { end }] of words.slice(first, first + MAX_ANSWER_TOKENS).entries()) {
      const answer = answers.get(`${start} ${end}`) ?? { start, end, probability: 0 };
      answer.probability += (starts[first] as number) * (ends[first + further] as number);
      if (start < end) answers.set(`${start} ${end}`, answer);
    }
  }
  return [...answers.values()].sort((a, b) => b.probability - a.probability).slice(0, MAX_ANSWERS);
}

/** A token may be part of a word or of a number, and SentencePiece counts the space before it in. */
function toWholeWords(text: string): (token: Range) => Range {
  const inner = new Uint8Array(text.length);
  for (const { start, end } of findWords(text, 'en')) inner.fill(1, start + 1, end);
  // `findWords` parts letters from digits, as in "A320" and "19th".
  const isInner = (at: number) => inner[at] || /\w\w/.test(text.slice(at - 1, at + 1));
  return ({ start, end }) => {
    while (/\s/.test(text.charAt(start))) start++;
    while (/\s/.test(text.charAt(end - 1))) end--;
    while (isInner(start)) start--;
    while (isInner(end)) end++;
    return { start, end };
  };
}
