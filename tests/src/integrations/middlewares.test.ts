import { createOpenAI } from '@ai-sdk/openai';
import { BaseRetriever } from '@langchain/core/retrievers';
import { ChatOpenAI } from '@langchain/openai';
import { generateText, streamText, wrapLanguageModel } from 'ai';
import { createAgent, tool } from 'langchain';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { factmendMiddleware as forAiSdk } from '../../../src/integrations/ai-sdk.ts';
import { factmendTool, factmendMiddleware as forLangChain } from '../../../src/integrations/langchain.ts';
import { createGate, MENDED, POLICY, QUESTION, scratchHome, serveOpenAi, WRONG } from '../../support/chat.ts';
import { openChecker } from '../../support/checker.ts';

class Handbook extends BaseRetriever {
  lc_namespace = ['tests'];
  override async _getRelevantDocuments(query: string) {
    if (query.includes('Greenland')) throw new Error('secret detail');
    return [{ pageContent: POLICY, metadata: { source: 'returns.md' } }];
  }
}
const factmend = openChecker({ resultCache: true, home: scratchHome(), retriever: new Handbook() });

const CALL = { id: 'call_1', type: 'function', function: { name: 'get_policy', arguments: '{}' } };
/** The policy is known only from the tool. */
const callsTool = ({ messages }: any) => [messages.at(-1).role === 'tool' ? WRONG : { tool_calls: [CALL] }];

async function agentOn(gate?: Promise<unknown>) {
  const { url } = await serveOpenAi(callsTool, gate);
  return createAgent({
    model: new ChatOpenAI({ model: 'm', apiKey: 'sk-test', configuration: { baseURL: `${url}/v1` } }),
    tools: [tool(() => POLICY, { name: 'get_policy', schema: z.object({}) })],
    middleware: [forLangChain(factmend)],
  });
}

test("a LangChain agent's answer is mended from its tool's result", async () => {
  const { messages } = await (await agentOn()).invoke({ messages: QUESTION });
  expect(messages.at(-1)).toMatchObject({
    content: MENDED,
    usage_metadata: { total_tokens: 29 },
    response_metadata: { factmend: { verdict: 'refuted' } },
  });
  expect(JSON.parse(JSON.stringify(messages.at(-1))).kwargs.content).toBe(MENDED);
});

test('a LangChain agent streams checked sentences and no others, while the model writes', async () => {
  const { gate, open } = createGate();
  const agent = await agentOn(gate);
  const texts: string[] = [];
  let last: any;
  for await (const [mode, value] of await agent.stream(
    { messages: QUESTION },
    { streamMode: ['messages', 'values'] },
  )) {
    if (mode === 'values') last = value.messages.at(-1);
    else if (value[0].type === 'ai' && value[0].text && texts.push(value[0].text)) open();
  }
  expect(texts).toEqual(MENDED.split(/(?<=\.)/));
  expect(last).toMatchObject({
    content: MENDED,
    usage_metadata: { total_tokens: 29 },
    response_metadata: { factmend: { edits: 1 } },
  });
});

test("nor do a LangChain agent's events show an unchecked token", async () => {
  let text = '';
  for await (const { event, data } of (await agentOn()).streamEvents({ messages: QUESTION }, { version: 'v2' }))
    if (event === 'on_chat_model_stream') text += data.chunk.text;
  expect(text).toBe(MENDED);
});

test('a retriever is evidence, and its failure leaves a claim unchecked', async () => {
  const { claims, repair } = await factmend.repair({ text: WRONG, evidence: ['retriever'] });
  expect(repair.text).toBe(MENDED);
  expect(claims[0].evidence[0]).toMatchObject({ source: { id: 'returns.md' }, quote: POLICY });
  const failed = await factmend.check({ text: 'Greenland has nine airports.', evidence: ['retriever'] });
  expect(failed.claims).toMatchObject([{ verdict: 'unchecked', reason: 'The retriever failed (Error).' }]);
});

test('the LangChain tool searches nowhere unless it is told to', async () => {
  const check = async (options: object) => JSON.parse(await factmendTool(factmend, options).invoke({ text: WRONG }));
  expect(await check({ sources: [POLICY] })).toMatchObject({
    verdict: 'refuted',
    mended: MENDED,
    doubted: [{ quotes: [POLICY] }],
  });
  expect(await check({})).toMatchObject({ verdict: 'unchecked', mended: WRONG });
});

async function modelOn(script?: any, gate?: Promise<unknown>) {
  const { url } = await serveOpenAi(script, gate);
  const model = createOpenAI({ baseURL: `${url}/v1`, apiKey: 'sk-test' }).chat('m');
  return wrapLanguageModel({ model, middleware: forAiSdk(factmend) });
}

test("the AI SDK's generateText is mended from a tool's result, or from a call's own sources", async () => {
  const tools = { get_policy: { inputSchema: z.object({}), execute: () => ({ policy: POLICY }) } };
  const result = await generateText({
    model: await modelOn(callsTool),
    prompt: QUESTION,
    tools,
    stopWhen: () => false,
  });
  expect([result.text, result.providerMetadata?.factmend.verdict]).toEqual([MENDED, 'refuted']);

  const model = await modelOn();
  const providerOptions = { factmend: { sources: [POLICY] } };
  expect((await generateText({ model, prompt: QUESTION, providerOptions })).text).toBe(MENDED);
  expect((await generateText({ model, prompt: QUESTION })).providerMetadata?.factmend.checked).toBe(false);
});

test("the AI SDK's streamText gives checked sentences while the model writes", async () => {
  const { gate, open } = createGate();
  const result = streamText({ model: await modelOn(undefined, gate), system: POLICY, prompt: QUESTION });
  const texts: string[] = [];
  for await (const text of result.textStream) if (texts.push(text)) open();
  expect(texts).toEqual(MENDED.split(/(?<=\.)/));
  expect((await result.providerMetadata)?.factmend).toMatchObject({ edits: 1 });
  expect((await result.usage).totalTokens).toBe(29);
});
