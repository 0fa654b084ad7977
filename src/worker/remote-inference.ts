import DataLoader from 'dataloader';
import { FactmendError } from '../../domain/errors.ts';
import type { Inference } from '../../domain/inference.ts';
import type { Judge } from '../../domain/judge.ts';
import {
  BATCH_LIMITS,
  type Batch,
  type BatchReply,
  type Call,
  type InputsOf,
  type NodeSetup,
  type Results,
} from '../../domain/remote-inference.ts';

/**
 * A node's models, for one request. One batch is out at a time, and the calls made meanwhile share the next, which
 * spares subrequests. After a batch has failed, no other is sent.
 */
export function createRemoteInference(
  setup: Pick<NodeSetup, 'fingerprint' | 'findsAnswers'>,
  send: (batch: Batch) => Promise<BatchReply>,
): Inference {
  const judges = new Map<string, Promise<Judge>>();
  const given: string[][] = [];
  let { fingerprint } = setup;
  let lastReply: Promise<unknown> = Promise.resolve();
  let turn: Promise<unknown> = Promise.resolve();

  async function load(calls: readonly Call[]) {
    const replying = lastReply.then(() => send({ setup: setup.fingerprint, judges: given, calls: [...calls] }));
    lastReply = replying;
    const reply = await replying;
    fingerprint = reply.fingerprint;
    return reply.outcomes.map((outcome) =>
      'error' in outcome ? new FactmendError(outcome.error.code, outcome.error.message) : outcome.value,
    );
  }

  const loader = new DataLoader(load, {
    cache: false,
    maxBatchSize: BATCH_LIMITS.calls,
    batchScheduleFn(dispatch) {
      turn = turn.then(async () => {
        // The agents make all the calls that they can before a timer fires.
        await new Promise((resolve) => setTimeout(resolve));
        dispatch();
        await lastReply.catch(() => {});
      });
    },
  });
  const call = <Name extends Call['name']>(name: Name, ...inputs: InputsOf<Name>) =>
    loader.load({ name, inputs } as Call) as Promise<Results[Name]>;

  async function openJudge(languages: string[]): Promise<Judge> {
    const { fingerprint, proofreads } = await call('judgeFor', languages);
    given.push(languages);
    return {
      fingerprint,
      judge: (...inputs) => call('judge', languages, ...inputs),
      proofread: proofreads ? (...inputs) => call('proofread', languages, ...inputs) : undefined,
    };
  }

  return {
    judgeFor(all) {
      const languages = [...new Set(all)].sort();
      const judge = judges.get(languages.join()) ?? openJudge(languages);
      judges.set(languages.join(), judge);
      return judge;
    },
    embed: async (text) => Float32Array.from(await call('embed', text)),
    rank: (...inputs) => call('rank', ...inputs),
    findAnswers: setup.findsAnswers ? (...inputs) => call('findAnswers', ...inputs).catch(() => []) : undefined,
    findManipulation: (text, language) => call('findManipulation', text, language),
    fingerprint: () => fingerprint,
  };
}
