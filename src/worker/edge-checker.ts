import { FactmendError } from '../../domain/errors.ts';
import { type Batch, type BatchReply, checkerSettingsSchema, type NodeSetup } from '../../domain/remote-inference.ts';
import { type Checker, createChecker } from '../create-checker.ts';
import { createRemoteInference } from './remote-inference.ts';

const elsewhere = {
  search: () => Promise.reject(new FactmendError('source-unavailable', 'Only the node searches for evidence.')),
};

/** The agents, for one request with its own sources. Given an error in place of the setup, every model fails with it. */
export function createEdgeChecker(found: NodeSetup | Error, send: (batch: Batch) => Promise<BatchReply>): Checker {
  const isDown = found instanceof Error;
  const setup = isDown
    ? { fingerprint: 'none', settings: checkerSettingsSchema.parse({}), findsAnswers: false }
    : found;
  return createChecker({
    settings: setup.settings,
    inferenceFor: () => createRemoteInference(setup, isDown ? () => Promise.reject(found) : send),
    evidenceFor: async () => ({
      outside: { corpus: elsewhere, wikipedia: elsewhere, web: elsewhere, retriever: elsewhere },
      defaultEvidence: [],
    }),
    signalsOf: (signal) => (signal ? [signal] : []),
  });
}
