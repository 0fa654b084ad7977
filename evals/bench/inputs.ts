import type { Labelled } from '../../domain/labelled.ts';
import { createRandom, shuffled } from '../../tools/learning/random.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { isIn } from '../run/sets.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';

export interface Answer {
  text: string;
  question?: string | undefined;
  sources: string[];
}

/** One sentence is wrong, and one right. */
export const SHORT_ANSWER: Answer = {
  text: 'The Sydney Harbour Bridge opened in 1923. It is made of steel.',
  sources: ['The Sydney Harbour Bridge is a steel arch bridge. It opened in 1932.'],
};

/** Its repair needs the model that finds phrases, so that loads too. */
export const WARM_UP: Answer = {
  text: 'The Heron Inn in Orlow has twelve rooms. The inn has a roof of thatch.',
  sources: ['The Heron Inn in Orlow has twelve rooms. Its roof is made of slate.'],
};

const QUARTERS = {
  any: (answers: Labelled[]) => answers,
  small: (answers: Labelled[]) => byLength(answers).slice(0, Math.ceil(answers.length / 4)),
  large: (answers: Labelled[]) => byLength(answers).slice(-Math.ceil(answers.length / 4)),
};

/**
 * Held-out RAGTruth answers, from each of its tasks in turn, so that the first few are as mixed as the whole. No two
 * share a source, so none finds another's work in a cache. Small and large are the quarters at a task's two ends.
 */
export function chooseAnswers(data: string, count: number, size: keyof typeof QUARTERS = 'any'): Answer[] {
  const heldOut = loadRagtruth(data).filter((answer) => isIn('held-out', answer));
  const ranked = [...groupBy(heldOut, (answer) => answer.class).values()].flatMap((ofTask) => {
    const bySource = groupBy(shuffled(QUARTERS[size](ofTask), createRandom(1)), ({ group }) => group);
    return [...bySource.values()].flatMap((answers, rank) =>
      answers.slice(0, 1).map(({ request }) => ({ request, rank })),
    );
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ request: { text, question, sources } }) => ({ text, question, sources: sources as string[] }));
}

function byLength(answers: Labelled[]): Labelled[] {
  return answers.toSorted((a, b) => a.request.text.length - b.request.text.length);
}

/** About four characters each, with the space in front, as a model's tokenizer cuts English. */
export function tokensOf(text: string): string[] {
  return text.match(/ ?\p{L}{1,7}| ?\d{1,3}|\s+(?= \S)| ?\S|\s+/gu) ?? [];
}
