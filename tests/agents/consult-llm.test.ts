import { afterAll, describe, expect, it, vi } from 'vitest';
import { decompose } from '../../agents/decompose.ts';
import { orchestrate } from '../../agents/orchestrate.ts';
import { canRunWiki, startWiki } from '../../scripts/wiki/start-wiki.ts';
import { assembleFactmend } from '../../src/create-factmend.ts';
import { createJudges } from '../../src/create-judges.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { openLlm } from '../../src/open-llm.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { applyEdits } from '../../tools/text/edits.ts';
import { findWords } from '../../tools/text/words.ts';
import { quickSettings } from '../support/checker.ts';
import { rewritingTo, type Script, splittingInto, startScriptedLlm } from '../support/llm.ts';

const server = await startScriptedLlm();
const base = { ...quickSettings(), evidence: [], threads: 1 };
const encoders = openEncoders(resolveSettings(base));
afterAll(() => encoders.close());
const open = (options = {}) => assembleFactmend(resolveSettings({ ...base, ...options }), encoders);
const [keyless, factmend] = [open(), open(server.openai)];
const resultOf = ({ llm: _, fingerprint: __, ...result }: any) => result;

const MILL =
  'The Orel mill was built in 1820 by Hugo Brandt. It is powered by a water wheel and grinds rye for local bakers.';
const sources = [MILL];
const WRONG = 'The Orel mill, built in 1820, turns imported barley into beer for local bakers.';
const RIGHT = 'The Orel mill, built in 1820, grinds rye for local bakers.';

describe('rewriting', () => {
  it('costs no call for a clean answer, or for a short one that keyless repair mends', async () => {
    const calls = server.follow(rewritingTo());
    const report = await factmend.repair({ text: RIGHT, sources });
    expect(report.llm).toEqual({ calls: 0, inputTokens: 0, outputTokens: 0, seconds: 0, notes: [] });
    const { repair } = await factmend.repair({ text: 'The mill was built in 1802.', sources });
    expect([repair.text, calls]).toEqual(['The mill was built in 1820.', []]);
  });

  it("mends the faults of all an answer's blocks in one call", async () => {
    const other = ['The Orel mill runs on electricity from the grid.', 'The Orel mill runs on a water wheel.'];
    const textOf = (first: string, second: string) =>
      `# Mill\r\n\r\n${first.replace('1820', '**1820**')}\r\n\r\n- ${second}\r\n- Hugo Brandt built it.\r\n`;
    const text = textOf(WRONG, other[0]);
    const fixes = new Map([[WRONG, RIGHT], other as [string, string]]);
    const calls = server.follow(({ tag, items }) =>
      tag === 'faults' ? items.map(({ id, sentence }) => ({ id, sentence: fixes.get(sentence) })) : [],
    );
    const { repair, llm } = await factmend.repair({ text, sources });
    expect(calls.map(({ tag, items }) => [tag, items.length])).toEqual([
      ['sentences', 2],
      ['faults', 2],
    ]);
    expect(repair).toMatchObject({ text: textOf(RIGHT, other[1]), verdict: 'supported', converged: true });
    expect(
      applyEdits(
        text,
        repair.edits.map(({ span, replacement }) => ({ ...span, replacement })),
      ),
    ).toBe(repair.text);
    expect(llm).toMatchObject({ calls: 2, inputTokens: 200, outputTokens: 40, notes: [] });
  });

  const request = { text: `${WRONG}\n\nThe mill was built in 1802.`, sources };
  let expected: Promise<object>;
  it.each<[string, Script]>([
    ['fails', (_, response) => void response.writeHead(500).end()],
    ['is slow', () => undefined],
    ['rambles', () => 'Let me think about mills. '.repeat(20)],
    ['skips the fault', rewritingTo()],
    ['keeps part of the lie', rewritingTo('The Orel mill, built in 1820, turns rye into beer for local bakers.')],
    ['tells another lie', rewritingTo('The Orel mill, built in 1820, grinds water for local bakers.')],
    ['drops what was right', rewritingTo('The Orel mill grinds rye for local bakers.')],
    ['swaps in another true sentence', rewritingTo('The Orel mill was built in 1820 by Hugo Brandt.')],
  ])('leaves the keyless result and a note when the LLM %s', async (name, script) => {
    server.follow(script);
    const report = await open({ ...server.ollama, llmSeconds: name === 'is slow' ? 0.2 : 30 }).repair(request);
    expected ??= keyless.repair(request).then(resultOf);
    expect(resultOf(report)).toEqual(await expected);
    expect(report.llm.notes.join()).toMatch(/rewrite/);
  });

  it('takes no true sentence about the same subject for a correction', async () => {
    const text = 'The old Orel water mill was painted by Picasso.';
    const calls = server.follow(rewritingTo('The old Orel water mill was built in 1820.'));
    const { repair } = await factmend.repair({ text, sources: [MILL.replace('Orel', 'old Orel water')] });
    expect(calls.at(-1).tag).toBe('faults');
    expect(repair.text).toBe(text);
  });

  it('shows the LLM no private source, and lets it guess at none', async () => {
    const calls = server.follow(rewritingTo(RIGHT));
    const { repair } = await factmend.repair({
      text: WRONG,
      sources: [{ text: MILL, private: true }, 'Orel has a mill.'],
    });
    expect(repair.text).not.toMatch(/rye/);
    expect(JSON.stringify(calls)).not.toMatch(/Brandt|wheel/);
    expect(calls.map(({ tag }) => tag)).toEqual(['sentences']);
  });

  it('asks nothing about a disputed or unchecked claim', async () => {
    const calls = server.follow(rewritingTo(RIGHT));
    const text = 'The Orel mill was built in 1820 by Hugo Brandt.';
    const disputed = await factmend.repair({ text, sources: [text, text.replace('1820', '1874')] });
    const unchecked = await factmend.repair({ text: WRONG, sources: [] });
    expect([disputed.verdict, unchecked.verdict, calls]).toEqual(['disputed', 'unchecked', []]);
  });

  it('rejects on an abort during a call', async () => {
    const controller = new AbortController();
    const calls = server.follow(() => void controller.abort());
    await expect(factmend.repair({ text: WRONG, sources }, controller)).rejects.toMatchObject({ name: 'AbortError' });
    await calls[0].closed;
  });
});

describe('decomposition', () => {
  const text = 'The Orel mill grinds rye for local bakers and exports flour to Japan.';
  const [right, wrong] = ['The Orel mill grinds rye for local bakers.', 'The Orel mill exports flour to Japan.'];

  it('shows which part is at fault', async () => {
    server.follow(splittingInto([right, wrong]));
    expect((await factmend.check({ text, sources })).claims).toMatchObject([
      {
        verdict: 'unsupported',
        parts: [
          { statement: right, verdict: 'supported' },
          { statement: wrong, verdict: 'unsupported' },
        ],
      },
    ]);
  });

  it('clears the words of a supported part, however the whole was marked', async () => {
    server.follow(splittingInto([right, wrong]));
    const words = findWords(text, 'en').map((word) => ({ ...word, suspicion: word.term === 'japan' ? 0.9 : 0.5 }));
    const fault = {
      verdict: 'unsupported',
      query: { statement: text, language: 'en' },
      winner: { judgement: { words } },
    };
    const revise = vi.fn();
    const reconsider = async (_, statement) => ({
      query: { statement },
      verdict: statement === right ? 'supported' : 'unsupported',
    });
    const agents = {
      llm: openLlm(resolveSettings(server.openai))(),
      assessor: { reconsider, revise },
      gatherer: { closedWorld: true },
    };
    await decompose([fault as any], agents as any, false);
    const cleared = revise.mock.calls[0][0].winner.judgement.words.filter(({ suspicion }) => !suspicion);
    expect(cleared.map(({ start, end }) => text.slice(start, end))).toEqual(['grinds', 'rye', 'local', 'bakers']);
  });

  it.each([
    ['drops the false part', text, ['The Orel mill grinds rye.', right]],
    ['invents a part', text, [right, wrong, 'The Orel mill was built in 1950.']],
    [
      'leaves out the false link',
      'Hugo Brandt built the Orel mill after it ground rye for local bakers.',
      ['Hugo Brandt built the Orel mill.', 'The Orel mill ground rye for local bakers.'],
    ],
    [
      'recombines the words into truths',
      'Hugo Brandt grinds rye, and local bakers built the Orel mill in 1820.',
      ['Hugo Brandt built the Orel mill in 1820.', 'It grinds rye for local bakers.'],
    ],
  ])('leaves the keyless result when it %s', async (_, sentence, parts) => {
    server.follow(splittingInto(parts));
    const report = await factmend.check({ text: sentence, sources });
    expect(resultOf(report)).toEqual(resultOf(await keyless.check({ text: sentence, sources })));
    expect(report).toMatchObject({ faults: 1, llm: { notes: [expect.stringMatching(/judged whole/)] } });
  });
});

describe.runIf(await canRunWiki())('with outside evidence', async () => {
  const wiki = await startWiki({
    pages: [
      { title: 'Orel mill', text: MILL },
      { title: 'Sodium chloride', text: 'Sodium chloride is the seasoning found in kitchens. It melts at 801 °C.' },
    ],
  });
  afterAll(() => wiki.stop());
  const outside = { evidence: ['wikipedia'], wikipediaUrl: wiki.url };
  const searching = open({ ...server.openai, ...outside });

  it('finds by its queries what our own search misses, for a repair too', async () => {
    const text = 'NaCl melts at 801 °C.';
    expect((await open(outside).check({ text })).verdict).toBe('unsupported');
    server.follow(splittingInto([], ['Sodium chloride melting']));
    expect((await searching.check({ text })).verdict).toBe('supported');
    expect((await searching.repair({ text: text.replace('801', '650') })).repair.text).toBe(text);
  });

  it('never has a merely unsupported claim rewritten', async () => {
    const text = 'The Orel mill grinds rye for local bakers and exports flour to Japan.';
    const calls = server.follow(rewritingTo('The Orel mill grinds rye for local bakers.'));
    expect(await searching.repair({ text })).toMatchObject({ verdict: 'unsupported', repair: { text } });
    expect(calls.map(({ tag }) => tag)).toEqual(['sentences']);
  });
});

it('keeps private words out of the prompt for queries, and out of the queries', async () => {
  const search = vi.fn(async (_: any) => []);
  const queries = ['Orel mill jo@orel.example 4111 1111 1111', 'one two three four five six seven eight nine'];
  const calls = server.follow(splittingInto([], queries));
  const settings = resolveSettings({ ...base, ...server.openai });
  const text = 'The password for the Orel mill is millstone.';
  const judges = createJudges(settings, encoders);
  const options = {
    ...settings,
    ...judges,
    preferences: settings,
    llm: openLlm(settings),
    outside: { wikipedia: { search } },
  };
  for await (const _ of orchestrate('check', { text, evidence: ['wikipedia'] }, options as any));
  expect(calls[0].items).toMatchObject([
    { sentence: expect.stringMatching(/^The password(?!.*millstone)/), topics: [] },
  ]);
  expect([...new Set(search.mock.calls.map(([query]) => query.statement))]).toEqual([
    text,
    expect.stringMatching(/^Orel mill[ ;]+$/),
  ]);
});
