import { fitNetwork, type Schedule } from '../learning/network/fit-network.ts';
import type { Weights } from '../learning/network/tape.ts';
import { softmax } from '../learning/softmax.ts';
import { sigmoid } from '../learning/vectors.ts';
import type { News } from './describe-news.ts';
import { placeInSpaces, type Spaces } from './news-spaces.ts';
import { runExperts, type Shape } from './run-experts.ts';

export type LabelledNews = News & { isFake: boolean; domain: number };

/** What the domain's loss counts for, beside the label's. */
const DOMAIN_WEIGHT = 0.1;
/** Few requests name their domain, and the domain's loss would teach nothing if the answer were always an input. */
const NAMED_SHARE = 0.5;
const SMOOTHING = 0.02;

export function fitExperts(all: LabelledNews[], spaces: Spaces, shape: Shape, schedule: Schedule): Promise<Weights> {
  const examples = all.map((news) => {
    const [named, unnamed] = [news.domain, undefined].map((domain) => {
      return { news, domain, place: placeInSpaces(news.union, spaces, domain).vector };
    });
    return { named, unnamed } as Record<'named' | 'unnamed', NonNullable<typeof named>>;
  });
  return fitNetwork(
    examples,
    async (tape, batch) => {
      const inputs = batch.map(({ named, unnamed }) => ((tape.random?.() ?? 0) < NAMED_SHARE ? named : unnamed));
      const { fake, domain } = await runExperts(tape, inputs, shape);
      for (const [row, { news }] of inputs.entries()) {
        fake.slope[row] = sigmoid(fake.data[row] as number) - (news.isFake ? 1 - SMOOTHING : SMOOTHING);
        const shares = softmax(domain.data.subarray(row * shape.domains, (row + 1) * shape.domains));
        const slopes = shares.map((share, at) => DOMAIN_WEIGHT * (share - Number(at === news.domain)));
        domain.slope.set(slopes, row * shape.domains);
      }
    },
    schedule,
  );
}
