import { createFactmend } from 'factmend';

// Any iterable or async iterable of strings, such as a model's tokens.
const text = ['You can return unworn items with', 'in 45 days of delivery. Anything', ' else?'];
const sources = ['Unworn items can be returned within 30 days of delivery.'];

for await (const event of createFactmend().stream({ text, sources })) {
  if (event.type === 'text') process.stdout.write(event.text);
}
