// Start the proxy first: factmend serve --upstream https://api.openai.com/v1
import OpenAI from 'openai';

const client = new OpenAI({ baseURL: process.env.PROXY_URL ?? 'http://127.0.0.1:8787/v1' });
const completion = await client.chat.completions.create({
  model: 'gpt-4o-mini',
  messages: [
    { role: 'system', content: 'Unworn items can be returned within 30 days of delivery.' },
    { role: 'user', content: 'How long do I have to return unworn items?' },
  ],
});
console.log(completion.choices[0].message.content);
