import { expect, onTestFinished, test, vi } from 'vitest';
import { inTurns } from '../../../tools/evidence/in-turns.ts';
import { openRequestSources, readRequestSources } from '../../../tools/evidence/request-sources.ts';

test('one long source is read in turns, to the same result, and an abort ends the reading', async () => {
  let clock = 0;
  const now = vi.spyOn(performance, 'now').mockImplementation(() => clock++);
  onTestFinished(() => now.mockRestore());
  const request = { text: '', sources: [Array.from({ length: 300 }, (_, at) => `Shop ${at} is open.`).join(' ')] };
  let turns = 0;
  let timer = setImmediate(function count() {
    turns++;
    timer = setImmediate(count);
  });
  const read = await inTurns(readRequestSources(request, 'en'));
  clearImmediate(timer);
  expect(turns).toBeGreaterThan(50);
  const query = { statement: 'Shop 250 is open.', topics: [], language: 'en' };
  expect(await read.search(query)).toEqual(await openRequestSources(request, 'en').search(query));
  await expect(inTurns(readRequestSources(request, 'en'), AbortSignal.abort())).rejects.toThrow('aborted');
});
