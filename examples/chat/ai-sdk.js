import { openai } from '@ai-sdk/openai';
import { streamText, wrapLanguageModel } from 'ai';
import { createFactmend } from 'factmend';
import { factmendMiddleware } from 'factmend/ai-sdk';

const { textStream } = streamText({
  model: wrapLanguageModel({ model: openai('gpt-4o-mini'), middleware: factmendMiddleware(createFactmend()) }),
  system: 'Unworn items can be returned within 30 days of delivery.',
  prompt: 'How long do I have to return unworn items?',
});
for await (const sentence of textStream) process.stdout.write(sentence);
