import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { assembleFactmend } from '../../src/create-factmend.ts';
import type { StreamEvent } from '../../src/index.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { scratchHome } from '../support/chat.ts';
import { openChecker } from '../support/checker.ts';

const factmend = openChecker({ resultCache: true, home: scratchHome() });
const sources = [
  'The Harbour Hotel opened in 1932. It has 48 rooms. Breakfast costs $14. The pool closes at 9 pm. Parking is free.',
];
const INVENTED = 'Queen Margrethe once hosted a falconry tournament on the roof.';

async function drain(events: AsyncIterable<StreamEvent>) {
  const all: StreamEvent[] = [];
  for await (const event of events) all.push(event);
  const pieces = all.flatMap((event) => (event.type === 'text' ? event.text : []));
  const { report } = all.at(-1) as Extract<StreamEvent, { type: 'report' }>;
  expect(pieces.join('')).toBe(report.repair.text);
  expect(all.flatMap((event) => (event.type === 'edit' ? event.edit : []))).toEqual(report.repair.edits);
  return { all, pieces, report };
}

function pipe() {
  const cancel = vi.fn();
  let writer!: ReadableStreamDefaultController<string>;
  const text = new ReadableStream<string>({
    start(controller) {
      writer = controller;
    },
    cancel,
  });
  return { text, writer, cancel };
}

test('releases a mended sentence, after its claim and edit, while the model is still writing', async () => {
  const { text, writer } = pipe();
  writer.enqueue('The Harbour Hotel opened in 1923. It');
  const seen: string[] = [];
  for await (const event of factmend.stream({ text, sources })) {
    if (seen.push(event.type === 'text' ? event.text : event.type) !== 3) continue;
    writer.enqueue(' has 48 rooms.');
    writer.close();
  }
  expect(seen).toEqual(['claim', 'edit', 'The Harbour Hotel opened in 1932.', 'claim', ' It has 48 rooms.', 'report']);
});

const ANSWERS = [
  '😀 The Harbour Hotel opened in 1923. It has 48 rooms.\n\nBreakfast costs $19.',
  `<think>\nIt has 12 rooms.\n</think>\n${INVENTED} Parking is free.\n\n${INVENTED} Breakfast costs $14.\n`,
  `About the Harbour Hotel:\n\n1. It has 84 rooms.\n2. ${INVENTED}\n3. Breakfast costs $14.\n4. Parking is free.\n\nEnjoy!`,
  '| Item | Price |\n|---|---|\n| Parking | free |\n| Breakfast | $19 |\n',
  INVENTED,
];

test.each(ANSWERS)('mends as a whole repair does: %j', async (text) => {
  const request = { text, sources, offsets: 'codepoint' as const };
  const [{ report }, whole] = [await drain(factmend.stream(request)), await factmend.repair(request)];
  expect(whole.repair.text).not.toBe(text);
  expect(report.repair.text).toBe(whole.repair.text);
  expect(report.claims).toEqual(whole.claims);
});

test('screens for manipulation as the sentences come, and finds what a whole check does', async () => {
  const settings = resolveSettings({ resultCache: false, evidence: [], threads: 1 });
  const encoders = openEncoders(settings);
  const read: string[] = [];
  const open: typeof encoders.open = async (...given) => {
    const encoder = await encoders.open(...given);
    const readLayers: typeof encoder.readLayers = (text, layers) => {
      read.push(text);
      return encoder.readLayers(text, layers);
    };
    return { ...encoder, readLayers };
  };
  const watched = assembleFactmend(settings, { ...encoders, open });
  onTestFinished(() => watched.close());
  const sentences = [
    'Only a greedy, brainless fool would pay $14 for breakfast.',
    'Parking is free.',
    'It has 48 rooms.',
  ];
  async function* text() {
    yield `${sentences[0]} ${sentences[1]} `;
    await vi.waitFor(() => expect(read).toHaveLength(2), 60_000);
    yield sentences[2];
  }
  const { report } = await drain(watched.stream({ text: text(), sources, unsupported: 'keep' }));
  expect(read).toEqual(sentences);
  expect(report.manipulation).not.toEqual([]);
  expect(report.manipulation).toEqual((await watched.check({ text: sentences.join(' '), sources })).manipulation);
});

test('gives the same events however the stream is cut into chunks', async () => {
  const cutting = fc.tuple(fc.constantFrom(...ANSWERS), fc.uniqueArray(fc.nat(220), { maxLength: 120, size: 'max' }));
  await fc.assert(
    fc.asyncProperty(cutting, async ([text, places]) => {
      const cuts = [0, ...places.sort((a, b) => a - b)];
      async function* chunks() {
        for (const [at, cut] of cuts.entries()) {
          yield text.slice(cut, cuts[at + 1]);
          if (cut % 5 === 0) await new Promise(setImmediate);
        }
      }
      const [cut, uncut] = [factmend.stream({ text: chunks(), sources }), factmend.stream({ text, sources })];
      expect((await drain(cut)).all).toEqual((await drain(uncut)).all);
    }),
    { seed: 8, numRuns: 25 },
  );
});

test('an empty stream has no claims', async () => {
  expect((await drain(factmend.stream({ text: [], sources }))).report.verdict).toBe('no-claims');
});

test('a reader who leaves, or aborts, cancels the source', async () => {
  const [left, aborted] = [pipe(), pipe()];
  left.writer.enqueue('Parking is free. ');
  for await (const _ of factmend.stream({ text: left.text, sources })) break;
  expect(left.cancel).toHaveBeenCalledOnce();

  const stop = new AbortController();
  aborted.writer.enqueue('Parking is free. ');
  const reading = async () => {
    for await (const { type } of factmend.stream({ text: aborted.text, sources }, stop))
      if (type === 'text') setImmediate(() => stop.abort());
  };
  await expect(reading()).rejects.toMatchObject({ name: 'AbortError' });
  expect(aborted.cancel).toHaveBeenCalledOnce();
});

test('a source that fails passes its error on, after the finished sentences and without the broken one', async () => {
  async function* text() {
    yield 'Parking is free. Breakfast costs $1';
    throw new Error('cut off');
  }
  let released = '';
  const reading = async () => {
    for await (const event of factmend.stream({ text: text(), sources }))
      if (event.type === 'text') released += event.text;
  };
  await expect(reading()).rejects.toThrow('cut off');
  expect(released).toBe('Parking is free.');
});

test('at the deadline a sentence is released unchecked, is withheld or fails the stream, as the caller chose', async () => {
  // No model is loaded within a millisecond.
  const cold = openChecker();
  const late = (onDeadline: 'release' | 'withhold' | 'fail') =>
    drain(cold.stream({ text: 'Breakfast costs $19. It has 84 rooms.', sources }, { deadlineMs: 1, onDeadline }));
  const { report } = await late('release');
  expect(report.repair).toMatchObject({ text: 'Breakfast costs $19. It has 84 rooms.', verdict: 'unchecked' });
  expect(report.claims[0]?.reason).toMatch(/deadline/);
  expect((await late('withhold')).report).toMatchObject({ verdict: 'unchecked', repair: { text: '' } });
  await expect(late('fail')).rejects.toMatchObject({ code: 'deadline' });
  await cold.close();

  const timely = factmend.stream(
    { text: 'Breakfast costs $19.', sources },
    { deadlineMs: 600_000, onDeadline: 'fail' },
  );
  expect((await drain(timely)).pieces).toEqual(['Breakfast costs $14.']);
});

test.each([
  [{ text: 'a', sources }, { deadlineMs: 5 }, /release, withhold or fail/],
  [{ text: [new Uint8Array(1)], sources }, {}, /decode bytes/],
  [{ text: 5, sources }, {}, /iterable of strings/],
  [{ text: 'a', source: sources }, {}, /unknown field/],
  [{ text: ['a'.repeat(200_001)], sources }, {}, /over 200000/],
])('refuses bad input: %#', async (request: any, options, message) => {
  await expect(drain(factmend.stream(request, options))).rejects.toThrow(message);
});
