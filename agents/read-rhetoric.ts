import type { Llm } from '../domain/llm.ts';
import { type Rhetoric, TEXT_TECHNIQUES } from '../domain/rhetoric.ts';
import type { ScreenRequest } from '../domain/screen.ts';
import { rhetoricPrompt } from '../prompts/rhetoric.ts';
import { oneLine } from '../tools/text/one-line.ts';

/** Null when the LLM gave no answer, which its notes explain. A technique that it cannot quote the text for is dropped. */
export async function readRhetoric({ title, text }: ScreenRequest, llm: Llm): Promise<Rhetoric | null> {
  const [reply] = await llm.ask(rhetoricPrompt, text.trim() ? [{ title, text }] : []);
  if (!reply) return null;
  const whole = oneLine(`${title ?? ''} ${text}`);
  const shown = reply.techniques.filter(({ quote }) => oneLine(quote) && whole.includes(oneLine(quote)));
  const dropped = reply.techniques.length - shown.length;
  if (dropped)
    llm.note(`${dropped} of the LLM's whole-text techniques quoted nothing from the text, and were dropped.`);
  return {
    genre: reply.genre,
    techniques: Array.from(
      new Map(shown.map(({ technique, quote }) => [technique, oneLine(quote)])),
      ([technique, quote]) => ({
        technique,
        explanation: TEXT_TECHNIQUES[technique],
        quote,
      }),
    ),
  };
}
