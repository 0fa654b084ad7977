import type { EvalFlags, Job } from '../run/job.ts';
import { planHabr, planScierc, planText2KgBench } from './plan-extraction.ts';
import { planGraph } from './plan-graph.ts';

/** docs/extract.md and docs/graph.md describe them. */
export const ONTOLOGY_JOBS: Record<string, (flags: EvalFlags) => Job> = {
  'habr-cl': (flags) => planHabr(flags, true),
  'habr-cl-bare': (flags) => planHabr(flags, false),
  text2kgbench: planText2KgBench,
  scierc: planScierc,
  graph: planGraph,
};
