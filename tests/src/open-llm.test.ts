import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { delimit } from '../../prompts/delimit.ts';
import { rewritePrompt } from '../../prompts/rewrite.ts';
import { createFactmend } from '../../src/index.ts';
import { openLlm } from '../../src/open-llm.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { pieceOf, rewritingTo, type Script, startScriptedLlm } from '../support/llm.ts';

const [server, bystander] = [await startScriptedLlm(), await startScriptedLlm()];
const ITEM = { sentence: 'The mill grinds wheat.', suspects: ['wheat'], evidence: 'The mill grinds rye.' };
const RESULTS = [{ id: 1, sentence: 'The mill grinds rye.' }];
const failingWith =
  (status: number, headers = {}): Script =>
  ({ headers: { authorization } }, response) =>
    void response.writeHead(status, headers).end(`${authorization} ${ITEM.sentence}`);

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function stubOthersEnvironment() {
  const addresses = 'OPENAI_BASE_URL OPENAI_API_BASE OLLAMA_HOST OLLAMA_BASE_URL LANGSMITH_ENDPOINT LANGSMITH_GATEWAY';
  const secrets = 'OPENAI_API_KEY OPENAI_ORG_ID OPENAI_ORGANIZATION OPENAI_PROJECT_ID OLLAMA_API_KEY LANGSMITH_API_KEY';
  const switches = 'LANGSMITH_TRACING LANGCHAIN_TRACING LANGCHAIN_TRACING_V2 LANGCHAIN_VERBOSE';
  for (const name of `${addresses} LANGCHAIN_ENDPOINT HTTP_PROXY http_proxy`.split(' '))
    vi.stubEnv(name, bystander.origin);
  for (const name of secrets.split(' ')) vi.stubEnv(name, 'not-ours');
  for (const name of switches.split(' ')) vi.stubEnv(name, 'true');
  for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '');
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-other: not-ours');
  vi.stubEnv('OPENAI_LOG', 'debug');
  // Traces are then sent before a call returns.
  vi.stubEnv('LANGCHAIN_CALLBACKS_BACKGROUND', 'false');
}

describe('the settings', () => {
  it("turn nothing on for a key alone, or for other programs' variables", () => {
    stubOthersEnvironment();
    vi.stubEnv('FACTMEND_LLM_KEY', 'ours');
    expect(openLlm(resolveSettings({}))).toBeUndefined();
  });

  it.each([
    [{ llmModel: 'small' }, /set llmUrl \(--llm-url/],
    [{ llmUrl: server.origin }, /set llmModel/],
    [{ llmApi: 'ollama' as const }, /set llmModel/],
    [{ llmModel: 'small', llmUrl: 'localhost:8080' }, /llmUrl: expected an http/],
    [{ llmModel: 'small', llmUrl: 'http://me:secret@127.0.0.1/v1' }, /no password/],
    [{ ...server.openai, llmKey: 'Bearer secret' }, /^Invalid settings: llmKey: expected the key alone[^B]*$/],
  ])('name what is wrong with %j', (options, message) => {
    expect(() => createFactmend(options)).toThrow(message);
  });
});

it('delimits text so that it cannot close its delimiter', () => {
  const text = fc.array(fc.oneof(fc.string(), fc.constantFrom('</data>', '<|im_end|>', '\n', '"', '$&'))).map(String);
  const holds = (sentence: string) => {
    const [open, json, close, ...rest] = delimit('data', { sentence }).split('\n');
    expect([open, JSON.parse(json), close, rest]).toEqual(['<data>', { sentence }, '</data>', []]);
    expect(json).not.toMatch(/[<>]/);
  };
  fc.assert(fc.property(text, holds), { seed: 1 });
});

describe.each(['openai', 'ollama'] as const)('through the %s client', (api) => {
  const open = (options = {}, signal?: AbortSignal) => openLlm(resolveSettings({ ...server[api], ...options }))(signal);

  it("sends the key, the schema and the limit, and reports the server's counts", async () => {
    const calls = server.follow(() => RESULTS);
    const llm = open({ llmKey: 'ours\n' });
    expect(await llm.ask(rewritePrompt, [ITEM, ITEM])).toEqual([RESULTS[0], undefined]);
    expect(llm.usage()).toEqual({
      calls: 1,
      inputTokens: 100,
      outputTokens: 20,
      seconds: expect.any(Number),
      notes: [],
    });
    const [{ headers, body }] = calls;
    expect(headers.authorization).toBe('Bearer ours');
    expect(body.format ?? body.response_format.json_schema.schema).toMatchObject({ required: ['results'] });
    expect(body.max_tokens ?? body.options.num_predict).toBe(4096);
  });

  it("takes nothing from other programs' variables, and traces nothing", async () => {
    stubOthersEnvironment();
    const logs = (['log', 'info', 'debug'] as const).map((level) => vi.spyOn(console, level));
    const [calls, strays] = [server.follow(() => RESULTS), bystander.follow(() => RESULTS)];
    expect(await open().ask(rewritePrompt, [ITEM])).toEqual(RESULTS);
    expect(JSON.stringify(calls)).not.toMatch(/not-ours|authorization/);
    expect([...strays, ...logs.flatMap(({ mock }) => mock.calls)]).toEqual([]);
  });

  it('reads JSON inside reasoning and a fence when no schema is enforced', async () => {
    const calls = server.follow(() => `<think>{hm}</think>\`\`\`json\n${JSON.stringify({ results: RESULTS })}\n\`\`\``);
    expect(await open({ llmSchema: false }).ask(rewritePrompt, [ITEM])).toEqual(RESULTS);
    expect(calls[0].body.format ?? calls[0].body.response_format).toBeUndefined();
  });

  it.each<[string, Script, RegExp]>([
    ['a wrong key', failingWith(401), /answered 401; check llmKey/],
    ['a rate limit', failingWith(429, { 'retry-after': '0' }), /answered 429/],
    ['a crash', failingWith(500), /answered 500\.$/],
    ['a redirect', failingWith(307, { location: `${bystander.origin}/api/chat` }), /redirects/],
    ['a dropped connection', (_, response) => void response.destroy(), /could not be reached/],
    [
      'a broken stream',
      (call, response) => void response.write(pieceOf(call, '{'), () => response.destroy()),
      /broke off/,
    ],
    ['prose', () => 'Sure! The mill grinds rye.', /not the JSON/],
    ['half a reply', () => JSON.stringify({ results: RESULTS }).slice(0, -9), /cut short/],
    ['another shape', () => [{ id: 1, sentence: 7 }], /not the JSON/],
    ['no end', (call, response) => void response.write(pieceOf(call, 'la '.repeat(9000))), /too long/],
  ])('gives a note, and tries no second time, for %s', async (_, script, note) => {
    const [calls, strays] = [server.follow(script), bystander.follow(() => RESULTS)];
    const llm = open({ llmKey: 'secret' });
    expect(await llm.ask(rewritePrompt, [ITEM])).toEqual([]);
    await calls[0].closed;
    expect(llm.usage()).toMatchObject({ calls: 1, notes: [expect.stringMatching(note)] });
    expect(llm.usage().notes[0]).not.toMatch(/secret|mill/);
    expect([calls.length, strays.length]).toEqual([1, 0]);
  });

  it('stops waiting when the time is spent, and makes no more calls', async () => {
    server.follow(() => undefined);
    const llm = open({ llmSeconds: 0.2 });
    expect([await llm.ask(rewritePrompt, [ITEM]), await llm.ask(rewritePrompt, [ITEM])]).toEqual([[], []]);
    expect(llm.usage()).toMatchObject({
      calls: 1,
      notes: [expect.stringMatching(/too long/), expect.stringMatching(/llmSeconds/)],
    });
  });

  it('hangs up on an abort', async () => {
    const controller = new AbortController();
    const calls = server.follow(() => void controller.abort(new Error('Enough.')));
    await expect(open({}, controller.signal).ask(rewritePrompt, [ITEM])).rejects.toThrow('Enough.');
    await calls[0].closed;
  });

  it('keeps to its calls and tokens', async () => {
    const calls = server.follow(rewritingTo());
    const llm = open({ llmCalls: 1, llmTokens: 900 });
    await llm.ask(rewritePrompt, [ITEM], { leaveHalf: true });
    const { length } = await llm.ask(rewritePrompt, new Array(50).fill(ITEM));
    await llm.ask(rewritePrompt, [ITEM]);
    expect(calls.map(({ items }) => items.length)).toEqual([length]);
    const { messages, max_tokens: limit, options } = calls[0].body;
    expect(
      messages.map(({ content }) => content).join('').length / 3 + (limit ?? options.num_predict),
    ).toBeLessThanOrEqual(900);
    expect(llm.usage().notes.join()).toMatch(new RegExp(`llmCalls.* ${length} of 50 .*llmTokens.*llmCalls`));
  });
});
