import { Levenshtein } from 'autoevals';
import { Groundedness } from 'factmend/autoevals';

const row = {
  input: 'How long do I have to return a jacket?',
  context: 'Jackets can be returned within 30 days of delivery.',
  expected: 'You can return a jacket within 30 days.',
  output: 'You can return a jacket within 45 days.',
};
for (const scorer of [Levenshtein, Groundedness]) {
  const { name, score } = await scorer(row);
  console.log(name, score.toFixed(2));
}
