import { evalite } from 'evalite';
import { groundedness } from 'factmend/evalite';

// npx evalite run
evalite('Returns', {
  data: [{ input: { question: 'How long do I have?', context: 'Jackets can be returned within 30 days.' } }],
  task: async () => 'You can return a jacket within 30 days.',
  scorers: [groundedness()],
});
