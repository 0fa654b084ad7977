import { planBackEnds, planCorpus } from '../corpus/plan-corpus.ts';
import { ONTOLOGY_JOBS } from '../extraction/jobs.ts';
import { FACT_CHECK_PLANS } from '../fact-checks/plans.ts';
import { planGrowth } from '../growth/plan-growth.ts';
import { planKillWorkers } from '../jobs/plan-kill-workers.ts';
import { planManipulation } from '../manipulation/plan-manipulation.ts';
import { MANIPULATION_SETS } from '../manipulation/sets.ts';
import { SIGNAL_PLANS } from '../signals/plans.ts';
import { planLargest, planSoak } from '../soak/plan-soak.ts';
import { planKillIngest } from '../stores/plan-kill-ingest.ts';
import { planChats } from '../stream/plan-chats.ts';
import type { EvalFlags, Job } from './job.ts';
import { planGenerated, planParts } from './plan-ablations.ts';
import { planPage } from './plan-page.ts';
import { planAnswers, planCases } from './plan-set.ts';
import { SETS } from './sets.ts';

type Plan = (flags: EvalFlags) => Job;

const sets = Object.entries(SETS).map(([name, set]): [string, Plan] => [
  name,
  (flags) => ('load' in set ? planAnswers(name, set, flags) : planCases(name, set, flags)),
]);
const manipulation = Object.entries(MANIPULATION_SETS).map(([name, set]): [string, Plan] => [
  name,
  (flags) => planManipulation(name, set, flags),
]);

/** All that `npm run eval` can run, by name. */
export const JOBS: Record<string, Plan> = {
  ...Object.fromEntries([...sets, ...manipulation, ...FACT_CHECK_PLANS]),
  ...SIGNAL_PLANS,
  ...ONTOLOGY_JOBS,
  parts: planParts,
  generated: planGenerated,
  corpus: planCorpus,
  'back-ends': planBackEnds,
  'kill-ingest': planKillIngest,
  chats: planChats,
  soak: planSoak,
  largest: planLargest,
  page: planPage,
  'kill-workers': planKillWorkers,
  growth: planGrowth,
};
