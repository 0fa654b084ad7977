import { techniquesFor } from '../../domain/techniques.ts';
import type { Range } from '../../domain/text.ts';
import { groupBy } from '../lists/group-by.ts';
import type { Located } from './describe-span.ts';
import type { ManipulationHead } from './head.ts';

/**
 * How likely repetition must be for a phrase that is a span once, twice, or more often. The thesis asks for 0.99, 0.001
 * and 0, but its classifier does not see the text's repeats, and ours does.
 */
const REPETITION_FROM = [0.6, 0.25, 0.1];
/** Added to the techniques that the same phrase had in training. */
const SEEN_BONUS = 0.5;
/** A nested span gives way to its runner-up only when the two are this close. */
const CLOSE_RATIO = 1.4;

export function isNested(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end && inner.end - inner.start < outer.end - outer.start;
}

/** Chooses each span's technique in the light of the text's other spans, by the rules of Chernyavskiy's thesis. */
export function settleTechniques(
  head: Pick<ManipulationHead, 'language' | 'phrases' | 'nested'>,
  text: string,
  spans: (Pick<Located, 'start' | 'end' | 'phrase'> & { probabilities: number[] })[],
): number[] {
  const techniques = techniquesFor(head.language);
  const repetition = techniques.findIndex(({ technique }) => technique === 'repetition');
  const slogan = techniques.findIndex(({ technique }) => technique.startsWith('slogan'));
  const counts = new Map(
    Array.from(
      groupBy(spans, ({ phrase }) => phrase),
      ([phrase, same]) => [phrase, phrase ? new Set(same.map(({ start }) => start)).size : 1],
    ),
  );
  const taken = new Map<string, number[]>();

  const choices = spans.map(({ start, end, phrase, probabilities }) => {
    const scores = probabilities.map((own, at) => own + (head.phrases[phrase]?.includes(at) ? SEEN_BONUS : 0));
    const count = Math.min(counts.get(phrase) ?? 1, REPETITION_FROM.length);
    if ((probabilities[repetition] as number) >= (REPETITION_FROM[count - 1] as number)) scores[repetition] = 2;
    else if (count === 1) scores[repetition] = 0;
    if (text[start] === '#') scores[slogan] = 3;

    // A span that is listed twice has two techniques.
    const earlier = taken.get(`${start} ${end}`) ?? [];
    for (const technique of earlier) scores[technique] = 0;
    const [best = 0, next = 0] = [...scores.keys()].sort((a, b) => (scores[b] as number) - (scores[a] as number));
    taken.set(`${start} ${end}`, [...earlier, best]);
    return { start, end, best, next, ratio: (scores[best] as number) / (scores[next] as number) };
  });

  const inOrder = choices.toSorted((a, b) => a.start - b.start || b.end - a.end);
  for (const [at, outer] of inOrder.entries()) {
    for (let next = at + 1; (inOrder[next]?.start ?? Infinity) < outer.end; next++) {
      const inner = inOrder[next] as typeof outer;
      if (!isNested(outer, inner) || head.nested.includes(`${outer.best} ${inner.best}`)) continue;
      const weaker = outer.ratio < inner.ratio ? outer : inner;
      if (weaker.ratio <= CLOSE_RATIO) weaker.best = weaker.next;
    }
  }
  return choices.map(({ best }) => best);
}
