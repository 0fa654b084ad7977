/**
 * Passes on `steps`, having called `begin` on as many of those to come as hold `count` sentences, and `onLast` once
 * there are no more. The model then has work while a step is explained and mended, however short the steps are.
 */
export function* lookAhead<Step extends { sentences: unknown[] }>(
  steps: Iterable<Step>,
  count: number,
  begin: (step: Step) => void,
  onLast: () => void,
): Generator<Step> {
  const waiting: Step[] = [];
  let sentences = 0;
  for (const step of steps) {
    waiting.push(step);
    begin(step);
    sentences += step.sentences.length;
    while (sentences >= count) {
      const next = waiting.shift() as Step;
      sentences -= next.sentences.length;
      yield next;
    }
  }
  onLast();
  yield* waiting;
}
