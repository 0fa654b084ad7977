import { type ErrorCode, FactmendError, messageOf } from '../../domain/errors.ts';
import { asCaller, type Caller } from './caller.ts';

export type Call = { id: number; caller: number; background: boolean; operation: string; input: unknown };
export type Cancel = { cancel: number };
export type Reply = { id: number; result?: unknown; error?: { code?: ErrorCode | undefined; message: string } };

/** The inference process's end of `InferenceProcess`. */
export function answerCalls(operations: Record<string, (input: never) => Promise<unknown>>): void {
  const callers = new Map<number, Caller & { stop: AbortController; calls: number }>();

  process.on('message', async (message: Call | Cancel) => {
    if ('cancel' in message) return callers.get(message.cancel)?.stop.abort();
    const { id, background, operation, input } = message;
    const stop = callers.get(message.caller)?.stop ?? new AbortController();
    const caller = callers.get(message.caller) ?? { stop, signal: stop.signal, background, calls: 0 };
    callers.set(message.caller, caller);
    caller.calls++;
    const reply: Reply = await asCaller(caller, async () => operations[operation]?.(input as never)).then(
      (result) => ({ id, result }),
      (error) => ({
        id,
        error: { code: error instanceof FactmendError ? error.code : undefined, message: messageOf(error) },
      }),
    );
    if (!--caller.calls) callers.delete(message.caller);
    process.send?.(reply, () => {});
  });
}
