import type { Claim, Edit, Report } from './report.ts';

/** What the orchestrator emits as it works through an answer. Spans are in the request's `offsets` unit. */
export type CheckEvent =
  | { type: 'claim'; index: number; claim: Claim }
  | { type: 'edit'; edit: Edit }
  /** `done` of `total` UTF-16 units of the answer are settled. */
  | { type: 'progress'; done: number; total: number }
  | { type: 'report'; report: Report };

export type ModelProgress =
  | { stage: 'download'; model: string; file: string; done: number; total: number | null }
  /** Another process holds the model's lock. */
  | { stage: 'wait'; model: string }
  | { stage: 'build'; model: string }
  | { stage: 'ready'; model: string; runtime: 'native' | 'wasm' };
