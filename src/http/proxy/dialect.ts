import type { Conversation } from '../../../domain/chat.ts';
import { isJson, type Json } from '../../chat/content.ts';
import type { Outcome } from '../../chat/guard-replies.ts';
import type { Lanes } from '../../chat/lanes.ts';

/** One of OpenAI's two ways to chat. */
export interface Dialect {
  read(request: Json): Conversation;
  /** Mends a whole reply in place. */
  mend(reply: Json, lanes: Lanes): Promise<void>;
  /** With `passes`, no text will change, so each event is sent on as it came. */
  stream(lanes: Lanes, send: (event: Json) => void, passes: boolean): { take(event: Json): Promise<void>; end(): void };
}

/** Moves the offsets in a provider's annotations to where their words stand after the edits. */
export function moveOffsets<Value>(value: Value, outcome: Outcome): Value {
  if (Array.isArray(value)) return value.map((item) => moveOffsets(item, outcome)) as Value;
  if (!isJson(value)) return value;
  const edits = outcome.report?.repair?.edits ?? [];
  const move = (at: number) =>
    edits.reduce((to, { span: { start, end }, replacement }) => {
      return start >= at ? to : to + replacement.length - (Math.min(at, end) - start);
    }, at);
  const moved = Object.entries(value).map(([key, own]) => {
    const isOffset = typeof own === 'number' && /^(?:start_|end_)?index$/.test(key);
    return [key, isOffset ? Math.min(move(own), outcome.text.length) : moveOffsets(own, outcome)];
  });
  return Object.fromEntries(moved);
}
