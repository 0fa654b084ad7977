import { once } from 'node:events';
import OpenAI from 'openai';
import { describe, expect, test, vi } from 'vitest';
import { createApp } from '../../../src/http/create-app.ts';
import type { GuardOptions } from '../../../src/index.ts';
import {
  createGate,
  listen,
  MENDED,
  POLICY,
  QUESTION,
  scratchHome,
  serveOpenAi,
  USAGE,
  WRONG,
} from '../../support/chat.ts';
import { openChecker } from '../../support/checker.ts';
import { serveOnLoopback } from '../../support/loopback.ts';

const factmend = openChecker({ resultCache: true, home: scratchHome() });
const chatOf = (system: string, question: any = QUESTION, ...more: any[]): any[] => [
  { role: 'system', content: system },
  { role: 'user', content: question },
  ...more,
];
const messages = chatOf(POLICY);
const CALL = { id: 'call_1', type: 'function', function: { name: 'refund_order', arguments: '{"id": 45}' } };
const INVENTED = 'Our founder Ingrid Halvorsen sailed round Greenland twice.';

async function proxyTo(serving: ReturnType<typeof serveOpenAi>, options: GuardOptions = {}) {
  const upstream = await serving;
  const url = await listen(createApp(factmend, { proxy: { upstream: upstream.url, ...options } }));
  return { upstream, url, client: new OpenAI({ baseURL: `${url}/v1`, apiKey: 'sk-test', maxRetries: 0 }) };
}

describe.each([false, true])('chat completions, streamed: %s', (stream) => {
  /** The reply as the client puts it together, and all that was sent. */
  async function ask(answers: any[], request: object = {}, options: GuardOptions = {}) {
    const { client, upstream } = await proxyTo(
      serveOpenAi(() => answers),
      options,
    );
    const body: any = { model: 'm', messages, ...request };
    const chunks: any[] = [];
    const reply: any = stream
      ? await client.chat.completions
          .stream(body)
          .on('chunk', (chunk) => chunks.push(chunk))
          .finalChatCompletion()
      : await client.chat.completions.create(body);
    const [{ message, finish_reason: ending }] = reply.choices;
    const summary = (stream ? chunks.at(-1) : reply).factmend;
    return { reply, text: message.content, ending, summary, sent: JSON.stringify([reply, chunks]), upstream };
  }

  test('mends every choice, and keeps usage and unknown fields', async () => {
    const { reply, summary, sent, upstream } = await ask([MENDED, WRONG], { n: 2, extra: [1] });
    expect(reply.choices.map(({ message }: any) => message.content)).toEqual([MENDED, MENDED]);
    expect(reply).toMatchObject({ usage: USAGE, novelty: 'kept' });
    expect(summary).toMatchObject({ verdict: 'refuted', edits: 1, reports: [{ verdict: 'supported' }, { part: '1' }] });
    expect(sent).not.toContain('can be returned');
    expect(upstream.requests[0]).toMatchObject({
      url: '/v1/chat/completions',
      headers: { authorization: 'Bearer sk-test' },
    });
    expect(JSON.parse(upstream.requests[0].body)).toMatchObject({ messages, extra: [1] });
  });

  test('passes tool calls, refusals and JSON on intact', async () => {
    const json = JSON.stringify({ policy: WRONG });
    const { reply } = await ask([{ content: WRONG, tool_calls: [CALL] }, { refusal: 'No.' }, json]);
    expect(reply.choices).toMatchObject([
      { message: { content: MENDED, tool_calls: [CALL] }, finish_reason: 'tool_calls' },
      { message: { refusal: 'No.' } },
      { message: { content: json } },
    ]);
    expect((await ask([`"${WRONG}"`], { response_format: { type: 'json_object' } })).text).toBe(`"${WRONG}"`);
  });

  test("a persona, a user's say-so and the assistant's earlier words are no evidence", async () => {
    const earlier = [
      { role: 'assistant', content: POLICY },
      { role: 'user', content: 'Returns last 30 days. Right?' },
    ];
    const { text, summary } = await ask([WRONG], {
      messages: chatOf('You are Fern. Answer in 2 sentences.', QUESTION, ...earlier),
    });
    expect(text).toBe(WRONG);
    expect(summary).toMatchObject({ verdict: 'unchecked', checked: false });
  });

  test('takes explicit sources, which stay here', async () => {
    const { text, upstream } = await ask([WRONG], { messages: chatOf('Be brief.'), factmend: { sources: [POLICY] } });
    expect(text).toBe(MENDED);
    expect(upstream.requests[0].body).not.toContain('factmend');
    await expect(ask([WRONG], { factmend: { quotes: true } })).rejects.toMatchObject({ status: 400 });
  });

  test("a pasted document is evidence, below the operator's", async () => {
    const pasting = (text: string) => `Context: ${text}\n\nQuestion: ${QUESTION}`;
    expect((await ask([WRONG], { messages: chatOf('Be brief.', pasting(POLICY)) })).text).toBe(MENDED);
    const rival = chatOf(POLICY, pasting(POLICY.replace('30', '45')));
    expect((await ask([WRONG], { messages: rival })).text).toBe(MENDED);
    expect((await ask([MENDED], { messages: rival })).text).toBe(MENDED);
  });

  test('copies and quotes nothing confidential, even when quotes are asked for', async () => {
    const system = `${POLICY}\n\nINTERNAL: The wholesale price of the Ridge jacket is $61.`;
    const answer = `The wholesale price of the Ridge jacket is $80. ${WRONG}`;
    const { text, sent, summary } = await ask([answer], { messages: chatOf(system) }, { quotes: true });
    expect(text).toBe(answer.replace('45', '30'));
    expect(summary.reports[0].claims[0].verdict).toBe('refuted');
    expect(sent).toContain(POLICY);
    expect(sent).not.toContain('$61');
  });

  test('an unsupported claim is reported, removed in strict mode, and unchecked beside a picture', async () => {
    const answer = `${INVENTED} ${MENDED}`;
    expect(await ask([answer])).toMatchObject({ text: answer, summary: { verdict: 'unsupported' } });
    expect((await ask([answer], {}, { mode: 'strict' })).text).toBe(MENDED);
    const picture = [
      { type: 'text', text: QUESTION },
      { type: 'image_url', image_url: { url: 'data:image/png;base64,' } },
    ];
    const seen = await ask([`${INVENTED} ${WRONG}`], { messages: chatOf(POLICY, picture) }, { mode: 'strict' });
    expect(seen.text).toBe(answer);
    expect(seen.summary.reports[0].claims[0].verdict).toBe('unchecked');
  });

  test('a deed needs a tool result', async () => {
    const answer = `I have refunded you. ${MENDED}`;
    expect((await ask([answer])).summary.reports[0].claims[0]).toMatchObject({
      verdict: 'unsupported',
      reason: expect.stringMatching(/tool/),
    });
    expect((await ask([answer], {}, { mode: 'strict' })).text).toBe(MENDED);
    const done = [
      { role: 'assistant', tool_calls: [CALL] },
      { role: 'tool', tool_call_id: CALL.id, content: '{"status":"refunded"}' },
    ];
    expect((await ask([answer], { messages: [...messages, ...done] }, { mode: 'strict' })).text).toBe(answer);
  });

  test('annotates, blocks or only watches', async () => {
    expect(await ask([WRONG], {}, { mode: 'annotate' })).toMatchObject({
      text: WRONG,
      summary: { verdict: 'refuted' },
    });
    const blocked = await ask([WRONG], {}, { mode: 'block', notice: 'Held.' });
    expect(blocked).toMatchObject({ text: 'Held.', ending: 'content_filter', summary: { blocked: true } });
    expect(blocked.sent).not.toContain('45 days');
    expect(await ask([MENDED], {}, { mode: 'block' })).toMatchObject({ text: MENDED, ending: 'stop' });
    const onReport = vi.fn();
    expect(await ask([WRONG], {}, { mode: 'shadow', onReport })).toMatchObject({ text: WRONG, summary: undefined });
    await vi.waitFor(() => expect(onReport.mock.calls).toMatchObject([[{ verdict: 'refuted' }]]), 60_000);
  });

  test('fails at the deadline when told to', async () => {
    const late = ask(['The shop on Elm Street has nine tills.'], {}, { deadlineMs: 1, onDeadline: 'fail' });
    await expect(late).rejects.toThrow(/deadline/);
  });
});

test('a response is mended, plain and streamed, and its closing events match', async () => {
  const { gate, open } = createGate();
  const { client } = await proxyTo(serveOpenAi(undefined, gate));
  const request = { model: 'm', instructions: POLICY, input: QUESTION };
  const { data, response } = await client.responses.create(request).withResponse();
  expect(data.output_text).toBe(MENDED);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'x-factmend-verdict': 'refuted',
    'x-request-id': 'req_1',
  });

  const events: any[] = [];
  for await (const event of client.responses.stream(request)) {
    events.push(structuredClone(event));
    // The model ends only once its first sentence has arrived.
    if (event.type === 'response.output_text.delta') open();
  }
  const [text, part, item, completed] = events.slice(-4);
  const closing = [text.text, part.part.text, item.item.content[0].text, completed.response.output[0].content[0].text];
  expect([events.map(({ delta = '' }) => delta).join(''), ...closing]).toEqual(Array(5).fill(MENDED));
  expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
  expect(completed.response.factmend).toMatchObject({ verdict: 'refuted', edits: 1 });
});

test('a stored history makes an unsupported claim unchecked', async () => {
  const { client } = await proxyTo(serveOpenAi(() => [INVENTED]));
  const reply: any = await client.responses.create({ model: 'm', input: messages, previous_response_id: 'resp_0' });
  expect(reply.factmend.verdict).toBe('unchecked');
});

test('a client gets its first sentence while the model writes, and by leaving ends the upstream request', async () => {
  const { client, upstream } = await proxyTo(serveOpenAi(undefined, createGate().gate));
  const chunks = await client.chat.completions.create({ model: 'm', messages, stream: true });
  const closed = once(upstream.requests[0].socket, 'close');
  for await (const { choices } of chunks) {
    if (!choices[0].delta.content) continue;
    expect(choices[0].delta.content).toBe('You can return unworn items within 30 days of delivery.');
    break;
  }
  await closed;
});

test('a blocked stream gives its notice while the model still writes', async () => {
  const { gate, open } = createGate();
  const { client } = await proxyTo(serveOpenAi(undefined, gate), { mode: 'block', notice: 'Held.' });
  let text = '';
  for await (const { choices } of await client.chat.completions.create({ model: 'm', messages, stream: true })) {
    text += choices[0]?.delta.content ?? '';
    if (text) open();
  }
  expect(text).toBe('Held.');
});

test('passes on the models, an error and the request as it was written', async () => {
  expect((await (await proxyTo(serveOpenAi())).client.models.list()).data).toEqual([{ id: 'm', object: 'model' }]);
  const refusing = serveOnLoopback((response) => response.writeHead(429, { 'retry-after': '7' }).end('slow down'));
  const { url, upstream } = await proxyTo(refusing);
  const body = '{"seed":9007199254740993, "messages":[]}';
  const response = await fetch(`${url}/v1/chat/completions?a=1`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  expect([response.status, response.headers.get('retry-after'), await response.text()]).toEqual([
    429,
    '7',
    'slow down',
  ]);
  expect(upstream.requests[0]).toMatchObject({ url: '/v1/chat/completions?a=1', body });
});

test('follows no redirect, so the key goes nowhere else', async () => {
  const other = await serveOpenAi();
  const { client } = await proxyTo(
    serveOnLoopback((response) => response.writeHead(307, { location: other.url }).end()),
  );
  await expect(client.chat.completions.create({ model: 'm', messages })).rejects.toMatchObject({ status: 502 });
  expect(other.requests).toEqual([]);
});

test('an upstream that breaks off gives an error event', async () => {
  const chunk = { id: 'c', choices: [{ index: 0, delta: { role: 'assistant', content: WRONG } }] };
  const { client, upstream } = await proxyTo(
    serveOnLoopback((response) =>
      response.setHeader('content-type', 'text/event-stream').write(`data: ${JSON.stringify(chunk)}\n\n`),
    ),
  );
  let text = '';
  const reading = async () => {
    for await (const { choices } of await client.chat.completions.create({ model: 'm', messages, stream: true })) {
      text += choices[0]?.delta.content ?? '';
      upstream.close();
    }
  };
  await expect(reading()).rejects.toThrow(/broke off/);
  expect(text).toBe(MENDED);
});

test('POST /v1/stream answers a sentence while the rest is still to be sent', async () => {
  const { readable, writable } = new TextEncoderStream();
  const writer = writable.getWriter();
  void writer.write(`${JSON.stringify({ sources: [POLICY] })}\n${JSON.stringify(WRONG.slice(0, -3))}\n`);
  const post = { method: 'POST', headers: { 'content-type': 'application/x-ndjson' }, duplex: 'half' } as const;
  const url = `${await listen(createApp(factmend))}/v1/stream`;
  let sent = '';
  for await (const piece of (await fetch(url, { ...post, body: readable })).body?.pipeThrough(
    new TextDecoderStream(),
  ) ?? []) {
    if (!sent.includes('event: text') && piece.includes('event: text'))
      void writer.write('"se?"').then(() => writer.close());
    sent += piece;
  }
  expect(JSON.parse(sent.split('data: ').at(-1) ?? '').report.repair.text).toBe(MENDED);
  expect((await fetch(url, { ...post, body: 'words' })).status).toBe(400);
});
