import { rm } from 'node:fs/promises';
import type { EvalFlags, Job } from '../run/job.ts';

const JOBS_PER_KILL = 100;
const WORKERS = 3;

/** Kills workers on PostgreSQL, then a server on SQLite, again and again while they work on jobs. */
export function planKillWorkers({ limit: jobs = 2000 }: EvalFlags): Job {
  return async () => {
    const { startPostgres } = await import('../../scripts/postgres/start-postgres.ts');
    const { writeTinyModel } = await import('../../tests/support/tiny-model.ts');
    const { runKillTrial } = await import('./kill-trial.ts');
    const trial = { model: writeTinyModel('bert'), jobs, kills: Math.ceil(jobs / JOBS_PER_KILL), poison: true };
    const postgres = await startPostgres();
    try {
      const saved = {
        [`${WORKERS} workers on PostgreSQL`]: await runKillTrial({
          ...trial,
          cluster: { databaseUrl: postgres.url, workers: WORKERS },
        }),
        'one server on SQLite': await runKillTrial(trial),
      };
      const lines = Object.entries(saved).flatMap(([name, found]) => [
        `kill-workers, ${name}: ${jobs} jobs, ${found.deaths} deaths (${trial.kills} kills, the rest by poison)`,
        `  Stored ${found.stored}, done once ${found.doneOnce}, with one result equal to the report made alone ${found.exact}`,
        `  Requests taken back from the dead ${found.interrupted}; reports with unchecked claims ${found.unchecked}`,
        `  The poison ended as: ${found.poisonError}; text in the logs: ${found.logHoldsText}; exit codes on SIGTERM: ${found.exitCodes}`,
      ]);
      return { text: `${lines.join('\n')}\n`, saved };
    } finally {
      await postgres.stop();
      await rm(trial.model, { recursive: true });
    }
  };
}
