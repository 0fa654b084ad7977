import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { readRating } from '../../../tools/fact-checks/ratings.ts';
import { readFactChecks, readJsonOrPage } from '../../../tools/fact-checks/reading/read-fact-checks.ts';
import { toFactChecks } from '../../../tools/fact-checks/reading/to-fact-checks.ts';

const folder = mkdtempSync(join(tmpdir(), 'factmend-reading-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(name: string, content: string | Buffer): Promise<any[]> {
  writeFileSync(join(folder, name), content);
  return Readable.from(readFactChecks(join(folder, name))).toArray();
}

const [claim, url] = ["Café owners can't sell tea on Sundays.", 'https://checks.example/tea'];
const expected = { claim, url, rating: 'Pants on Fire!', truth: 'false', publisher: 'Checks', date: '2021-03-04' };
const review = {
  '@type': 'ClaimReview',
  claimReviewed: claim.replace("'", '&#039;'),
  url,
  datePublished: '2021-03-04 20:02',
  author: [
    { '@type': 'Person', name: 'A writer' },
    { '@type': 'Organization', name: 'Checks' },
  ],
  reviewRating: { alternateName: 'Pants on Fire! \r', ratingValue: 5, bestRating: 5 },
};
const google = {
  text: claim,
  claimReview: [
    { publisher: { name: 'Checks' }, url, reviewDate: '2021-03-04T10:00:00Z', textualRating: 'Pants on Fire!' },
  ],
};
const feed = { '@type': 'DataFeed', dataFeedElement: [{ '@type': 'DataFeedItem', item: [review] }] };
const json = JSON.stringify;
const csv = `Claim;Verdict;Publisher;URL;Date\r\n${claim};Pants on Fire!;Checks;${url};4 March 2021\r\n`;

test.each(
  Object.entries({
    'review.json': json(review),
    'graph.jsonld': json({ '@graph': [{ '@type': 'WebPage' }, review] }),
    'feed.json.gz': gzipSync(json(feed)),
    'reply.json': json({ claims: [google], nextPageToken: 'x' }),
    'claims.json': `\ufeff${json([google], null, 2)}`,
    'wrapped.jsonl': json({ page: 'tea', jsonld: [review] }),
    'page.html': `<html><script>var a = {};</script><script type="application/ld+json">${json(review)}</script>`,
    'dump.txt': `<script type="application/ld+json">${json(review)}</script>\n`,
    'plain.jsonl': `\n${json({ id: 7, ...expected })}\n`,
    'labelled.csv': `Label;${csv.replace('\n', '\nTrue;')}`,
    'titled.csv': `Our checks\r\n\r\n${csv}`,
    'wide.csv': Buffer.from(`\ufeff${csv}`, 'utf16le'),
  }),
)('reads %s', async (name, content) => {
  expect(await read(name, content)).toMatchObject([{ factCheck: expected }]);
});

test('names the line of a bad record, and reads the rest', async () => {
  const items = await read(
    'mixed.jsonl',
    `{"claim": \n{"title": "No claim"}\n${json({ claim, url: 'javascript:alert(1)' })}`,
  );
  expect(items).toMatchObject([
    { kind: 'failed', line: 1 },
    { kind: 'skipped', line: 2 },
    { factCheck: { truth: 'unknown' } },
  ]);
  expect(items[2].factCheck.url).toBeUndefined();
});

test('refuses JSON that is cut short, and a table with no claims', async () => {
  await expect(read('cut.json', json(feed).slice(0, -2))).rejects.toThrow('cut short');
  await expect(read('other.csv', 'name,age\nx,y\n')).rejects.toThrow('headed "claim"');
  await expect(read('sheet.txt', csv)).rejects.toThrow('.csv or .tsv');
});

test('gives the same fact-checks wherever a stream is cut', async () => {
  const bytes = Buffer.from(json(feed));
  const property = fc.asyncProperty(fc.integer({ min: 1, max: bytes.length - 1 }), async (at) => {
    const items = await Readable.from(
      readJsonOrPage(Readable.from([bytes.subarray(0, at), bytes.subarray(at)])),
    ).toArray();
    expect(items).toMatchObject([{ factCheck: expected }]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('gives a record of a feed before the next has arrived', async () => {
  async function* endless() {
    yield Buffer.from(`{"dataFeedElement": [${json({ item: [review] })},`);
    throw new Error('It read on.');
  }
  expect((await readJsonOrPage(endless()).next()).value).toMatchObject({ factCheck: expected });
});

test('takes any value in any field', () => {
  const fields = ['claimReviewed', 'reviewRating', 'author', 'url', 'claim', 'id', 'text', 'claimReview', 'inLanguage'];
  const property = fc.property(fc.dictionary(fc.constantFrom(...fields), fc.jsonValue()), (record) =>
    toFactChecks(record).every((one) => one.claim && one.id),
  );
  fc.assert(property, { seed: 1 });
});

test.each([
  ['Mostly false', 'mostly-false'],
  ['half-true', 'mixed'],
  ['não_é_bem_assim', 'misleading'],
  ['FALSO: As imagens são de 2019.', 'false'],
  ['صحيح جزئياً', 'mixed'],
  ['錯誤', 'false'],
  ['Not true', 'false'],
  ['Correct Attribution', 'true'],
  ['Not entirely false', 'unknown'],
  ['True?', 'unknown'],
  ['True. But it leaves out the cost.', 'unknown'],
  ['Confirmed: hoax', 'unknown'],
  ['Real. The caption is false', 'unknown'],
  ['Correct. This is not what he said', 'unknown'],
  ['True: the figure is from 2019.', 'true'],
  ['Verdict: False. It is old.', 'false'],
  ['真？', 'unknown'],
  ['Full Flop', 'unknown'],
  ['4/6', 'unknown'],
  [undefined, 'unknown'],
])('reads the rating %s as %s', (rating, truth) => {
  expect(readRating(rating)).toBe(truth);
});
