import { FactmendError } from '../domain/errors.ts';
import type { Inference } from '../domain/inference.ts';
import type { Batch, BatchReply, Call, InputsOf, Outcome, Results } from '../domain/remote-inference.ts';

type Handlers = { [Name in Call['name']]: (...inputs: InputsOf<Name>) => Promise<Results[Name]> };

/** Carries out a Worker's calls. A model that fails, or a pair that is too long, fails its own call and no other. */
export async function answerBatch(inference: Inference, { judges, calls }: Batch): Promise<BatchReply> {
  const handlers = handlersOf(inference);
  async function answer({ name, inputs }: Call): Promise<Outcome> {
    try {
      return { value: await handlers[name](...(inputs as [never, never, never])) };
    } catch (error) {
      if (error instanceof FactmendError) return { error: { code: error.code, message: error.message } };
      throw error;
    }
  }
  const [outcomes] = await Promise.all([
    Promise.all(calls.map(answer)),
    ...judges.map((languages) => inference.judgeFor(languages)),
  ]);
  return { outcomes, fingerprint: inference.fingerprint() };
}

function handlersOf({ judgeFor, embed, rank, findAnswers, findManipulation }: Inference): Handlers {
  return {
    async judgeFor(languages) {
      const { fingerprint, proofread } = await judgeFor(languages);
      return { fingerprint, proofreads: Boolean(proofread) };
    },
    judge: async (languages, ...inputs) => (await judgeFor(languages)).judge(...inputs),
    async proofread(languages, ...inputs) {
      const { proofread } = await judgeFor(languages);
      if (!proofread) throw new FactmendError('model-unavailable', 'This model has no head that proofreads.');
      return proofread(...inputs);
    },
    embed: async (text) => [...(await embed(text))],
    rank,
    findAnswers: findAnswers ?? (async () => []),
    findManipulation,
  };
}
