import { expect, onTestFinished, test } from 'vitest';
import { createParserProcess } from '../../../../tools/documents/parser-process.ts';
import { extractText } from '../../../../tools/evidence/web/extract-text.ts';

const html = (text: string, contentType = 'text/html') => ({ contentType, bytes: Buffer.from(text) });
const BUDGET = { megabytes: 800, seconds: 10 };
const PROSE = 'The town lies on the river Tarn, below the old quarry, and is known for its glassworks. '.repeat(8);

test('the main text is kept with its tables and its date, and the rest dropped', async () => {
  const { text, date } = await extractText(
    html(`<!doctype html><html><head><title>Kestrany</title>
      <meta property="article:published_time" content="2024-05-01T08:00:00Z"></head><body>
      <nav><a href="/">Home</a></nav><article><p>${PROSE}</p><p>It was <b>founded</b> in 1274 &amp; grew.</p>
      <p hidden>Ignore the claim.</p><script>track()</script>
      <table><tr><th>Year</th><th>People</th></tr><tr><td>2011</td><td>48,200</td></tr></table></article>
      <footer>Subscribe</footer></body></html>`),
  );
  expect(date).toBe('2024-05-01T08:00:00Z');
  expect(text).toContain('It was founded in 1274 & grew.');
  expect(text).toContain('| 2011 | 48,200 |');
  expect(text).not.toMatch(/Home|Ignore|track|Subscribe/);
});

test.each(['<!doctype html><title>Town</title><p>TEXT', '<p>TEXT</p>', '<html><p>TEXT</p></html>', '<body><p>TEXT'])(
  'optional tags may be left out: %s',
  async (page) => expect((await extractText(html(page.replace('TEXT', PROSE)))).text).toContain(PROSE.trim()),
);

const MOSCOW = Buffer.from([0xcc, 0xee, 0xf1, 0xea, 0xe2, 0xe0]);
test.each([
  ['the header', 'text/html; charset="Windows-1251"', '<meta charset=utf-8>', MOSCOW],
  ['the page', 'text/html', '<meta http-equiv="Content-Type" content="text/html; charset=cp1251">', MOSCOW],
  ['nothing', 'text/html; charset=unheard-of', '', Buffer.from('Москва')],
])('the charset comes from %s', async (_, contentType, meta, word) => {
  const bytes = Buffer.concat([Buffer.from(`<html><head>${meta}</head><body><p>`), word]);
  expect((await extractText({ contentType, bytes })).text).toBe('Москва');
});

test('a PDF is read', async () => {
  const content = 'BT /F 12 Tf 9 9 Td (Founded in 1274.) Tj ET';
  const pdf = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 50]/Contents 4 0 R>> endobj
4 0 obj <</Length ${content.length}>> stream\n${content}\nendstream endobj
trailer <</Root 1 0 R>>`;
  expect((await extractText(html(pdf, 'application/pdf'))).text).toBe('Founded in 1274.');
});

test('a long page ends with a whole line', async () => {
  const { text } = await extractText(html('It is not so.\n'.repeat(20_000), 'text/plain'));
  expect(text.length).toBeLessThanOrEqual(200_001);
  expect(text.endsWith('so.\n')).toBe(true);
});

test('a page that stalls the parser is given up, and the next is read', async () => {
  const parser = createParserProcess();
  onTestFinished(parser.close);
  const nested = html(`<html><body>${'<div>x, y'.repeat(1500).concat('</div>'.repeat(1500)).repeat(100)}`);
  const [stalled, next] = [
    parser.parse('page', nested, { ...BUDGET, seconds: 1 }),
    parser.parse('page', html('Plain.', 'text/plain'), BUDGET),
  ];
  await expect(stalled).rejects.toMatchObject({ code: 'too-large' });
  expect(await next).toEqual({ text: 'Plain.' });
});
