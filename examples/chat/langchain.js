import { ChatOpenAI } from '@langchain/openai';
import { createFactmend } from 'factmend';
import { factmendMiddleware } from 'factmend/langchain';
import { createAgent } from 'langchain';

const agent = createAgent({
  model: new ChatOpenAI('gpt-4o-mini'),
  systemPrompt: 'Unworn items can be returned within 30 days of delivery.',
  middleware: [factmendMiddleware(createFactmend())],
});
const { messages } = await agent.invoke({ messages: 'How long do I have to return unworn items?' });
console.log(messages.at(-1).text);
