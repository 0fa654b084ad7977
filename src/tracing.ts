import type { Inference } from '../domain/inference.ts';
import type { Stage } from '../domain/stage.ts';

/** Where OpenTelemetry keeps a program's SDK. Without one, spans go nowhere, and the API is not worth loading. */
const REGISTERED = Symbol.for('opentelemetry.js.api.1');

/** The ports that make a span of each stage's work, under the caller's active span. */
export async function tracing({ judgeFor }: Inference) {
  if (!(REGISTERED in globalThis)) return {};
  const { trace, SpanStatusCode } = await import('@opentelemetry/api');
  const tracer = trace.getTracer('factmend');

  const stage: Stage = (name, work) =>
    tracer.startActiveSpan(name, (span) => {
      // An error's message could hold a user's text, so only the fact is recorded.
      const fail = () => span.setStatus({ code: SpanStatusCode.ERROR }).end();
      try {
        const result = work();
        if (result instanceof Promise) result.then(() => span.end(), fail);
        else span.end();
        return result;
      } catch (error) {
        fail();
        throw error;
      }
    });

  const tracedJudgeFor: typeof judgeFor = async (languages) => {
    const inner = await judgeFor(languages);
    return { ...inner, judge: (...input) => stage('judge', () => inner.judge(...input)) };
  };
  return { stage, judgeFor: tracedJudgeFor };
}
