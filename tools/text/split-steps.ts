import type { Request } from '../../domain/request.ts';
import type { Step } from '../../domain/stream.ts';
import { detectLanguage } from './detect-language.ts';
import { findCut } from './find-cut.ts';
import { splitBlocks } from './split-blocks.ts';
import { unfence } from './unfence.ts';

/** `language` is the answer's, as its first prose shows it; undefined until then. */
export type LiveStep = Step & { language: string | undefined };

const STOP = /[.!?…。！？।؟\n]/;
const UNSPACED = /[\p{Ideographic}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** For how many words after a stop it is asked whether the sentence has ended. */
const LOOKS = 3;
/** Past this much text with no cut, the looks thin out, so that the work stays linear. */
const LONG = 1000;
/** A shorter opening does not show its language, so the question's end counts too. */
const TELLING = 120;

/** The steps of a whole answer. */
export function splitSteps(text: string): Step[] {
  const body = unfence(text);
  return splitBlocks(text).map((block) => ({ ...block, text, head: '', isLast: block.end === body.end }));
}

/**
 * Cuts an answer into steps as it is written. It looks only at places that the text itself fixes, and from each sees
 * nothing that follows, so the steps are the same however the text was cut into chunks.
 */
export function createStepper({ language: given, question, messages = [] }: Omit<Request, 'text'>) {
  const asked = (question ?? messages.findLast(({ role }) => role === 'user')?.content ?? '').slice(-200);
  let language: string | undefined;
  let text = '';
  let released = 0;
  /** The open block is `head`, then the text from `from` on. */
  let open = { head: '', from: 0 };
  let [looks, lastLook, previous] = [0, 0, ' '];

  function guess(prose: string): string {
    const own = given?.split('-')[0]?.toLowerCase() ?? detectLanguage(prose);
    return given || own !== 'en' || prose.length > TELLING ? own : detectLanguage(`${prose}\n${asked}`);
  }

  function take(until: number, isLast: boolean): LiveStep | undefined {
    const shift = open.from - open.head.length;
    const spoken = language ?? guess(text.slice(released, until));
    const cut = findCut(open.head + text.slice(open.from, until), released - shift, spoken, isLast);
    if (!cut) return undefined;
    const [start, end] = [released, cut.at + shift];
    const { head, isNumbered } = cut;
    if (head !== undefined) open = { head, from: start };
    if (cut.hasProse || isLast) language = spoken;
    released = end;
    return { start, end, text: text.slice(0, end), head, isLast, isNumbered, language };
  }

  /** A fence round the whole answer holds prose, and any other holds code. Only the end tells which it is. */
  const isFenced = (until: number) => !released && unfence(text.slice(0, until)).start > 0;

  return {
    *push(chunk: string): Generator<LiveStep> {
      const offset = text.length;
      text += chunk;
      for (let at = 0; at < chunk.length; at++) {
        const [before, unit] = [previous, chunk.charAt(at)];
        previous = unit;
        if (STOP.test(unit)) looks = LOOKS;
        const endsWord = unit === '\n' || (/\s/.test(unit) ? /\S/.test(before) : UNSPACED.test(unit));
        if (!looks || !endsWord) continue;
        looks--;
        const until = offset + at + 1;
        if (until - released > LONG && until - lastLook < (until - released) / 16) continue;
        lastLook = until;
        const step = isFenced(until) ? undefined : take(until, false);
        if (!step) continue;
        if (!text.slice(released, until).trim()) looks = 0;
        yield step;
      }
    },

    finish(): LiveStep[] {
      if (!isFenced(text.length)) return [take(text.length, true) as LiveStep];
      const spoken = guess(text.slice(unfence(text).start));
      return splitSteps(text).map((step) => ({ ...step, language: spoken }));
    },
  };
}
