import { renderMetrics } from '../../src/cli/render-scores.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { auc, balancedAccuracy } from '../../tools/learning/scorers/detection.ts';
import { type Estimates, estimate } from '../../tools/learning/scorers/estimate.ts';
import type { Forecast } from '../../tools/learning/scorers/score-forecasts.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { meanOf } from '../../tools/lists/sums.ts';
import { assessPairing } from '../../tools/pictures/assess-pairing.ts';
import { trainPictureHead } from '../../tools/pictures/train-picture-head.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { loadMediaEval, loadVerite, type PicturePair, teaches } from '../sets/pictures.ts';
import { seeStored } from './see-stored.ts';

const FOLDS = 4;

const VARIANTS = {
  head: { branches: 'all' },
  'no picture states': { branches: 'caption' },
  'text alone': { branches: 'none' },
} as const;

/** Each group is scored by a head that was trained as the shipped one is, on the other folds. */
function planFolds(name: string, pairs: PicturePair[]): Job {
  return async ({ settings }) => {
    const encoders = openEncoders(resolveSettings(settings));
    const { seen, origins } = await seeStored(encoders, settings, pairs).finally(encoders.close);
    const foldOf = ({ group }: PicturePair) => Number.parseInt(hashOf(group).slice(0, 8), 16) % FOLDS;
    const forecasts: (Forecast & { variant: string; pair: PicturePair })[] = [];
    for (const [variant, shape] of Object.entries(VARIANTS)) {
      for (const [fold, scored] of groupBy(seen, foldOf)) {
        const training = seen.filter((pair) => foldOf(pair) !== fold && teaches(pair));
        const head = await trainPictureHead(training, { ...origins, ...shape, languages: ['en'] });
        for (const pair of scored) {
          const known = { group: pair.group, faulty: pair.label === 'mismatch', pair };
          forecasts.push({ ...known, variant, risk: (await assessPairing(head, pair.pairing, true)).probability });
          if (variant !== 'head') continue;
          const { probability } = await assessPairing(head, pair.pairing, false);
          forecasts.push({ ...known, variant: 'cosine alone', risk: probability });
        }
      }
    }

    const saved: Record<string, Estimates> = {};
    for (const [variant, own] of groupBy(forecasts, (forecast) => forecast.variant)) {
      const records = own.map((forecast) => ({ ...forecast, flagged: forecast.risk > 0.5 }));
      const matches = records.filter(({ faulty }) => !faulty);
      const estimates = estimate(matches, { 'matches flagged': (some) => meanOf(some, ({ flagged }) => flagged) });
      const mismatches = records.filter(({ faulty }) => faulty);
      for (const [kind, members] of groupBy(mismatches, ({ pair }) => pair.kind)) {
        const metrics = { [`${kind}: balanced accuracy`]: balancedAccuracy, [`${kind}: auc`]: auc };
        Object.assign(estimates, estimate([...matches, ...members], metrics));
      }
      saved[variant] = estimates;
    }
    const groups = new Set(forecasts.map(({ group }) => group)).size;
    return { saved, text: `${name}: ${groups} groups scored\n\n${renderMetrics(saved)}` };
  };
}

export const PICTURE_PLANS: Record<string, (flags: EvalFlags) => Job> = {
  verite: ({ data, limit }) => planFolds('verite', loadVerite(data, limit)),
  mediaeval: ({ data, limit }) => planFolds('mediaeval', loadMediaEval(data, limit)),
};
