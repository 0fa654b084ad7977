import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import type { Route } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createFactmend } from '../../../src/index.ts';
import { openChecker } from '../../support/checker.ts';
import { writeDocx, writePdf } from '../../support/documents.ts';
import { FACT_CHECKS } from '../../support/fact-checks.ts';
import { NAME, startHub } from '../../support/hub.ts';
import { API_KEYS, KEYS } from '../../support/keyed.ts';
import { serveOnLoopback } from '../../support/loopback.ts';
import { servePage, useBrowser } from '../../support/page.ts';
import { temporaryFolder } from '../../support/tiny-model.ts';
import { createProject, RIGHT, WRONG } from '../cli/run-cli.ts';

const factmend = openChecker({ home: temporaryFolder(), resultCache: true, answerer: 'none' });
const visit = useBrowser();

const NOTES = `${RIGHT} The toll is $4. The arch is 134 metres high. The bridge carries two railway lines.`;
const DRAFT = `# The bridge

The Sydney Harbour Bridge opened in **1923**. A Hollywood studio once offered two million dollars for its lamps.

- The toll is $9.
- The arch is 120 metres high.

The bridge carries two railway lines.
`;

test('paste, check, reject one edit, accept the rest, and export', async () => {
  const { url } = await servePage(factmend);
  const { page, checks, paste, press, choose, card, settled, download, audit } = await visit(url);
  expect(await audit()).toEqual([]);
  await paste(DRAFT);
  await choose('Add files', 'notes.txt', NOTES);
  await choose('Add files', 'leaflet.txt', 'The bridge carries six railway lines.');
  expect(checks).toEqual([]);
  await press('Check');
  await settled();
  expect(checks).toMatchObject([{ text: DRAFT, evidence: ['sources'] }]);

  await page.locator('.claim', { hasText: 'Sydney' }).first().click();
  expect(await card('Sydney').locator('blockquote').first().innerText()).toBe(`${RIGHT} The toll is $4.`);
  expect(await card('Sydney').locator('.bars').first().innerText()).toMatch(/Contradicts\s+(9\d|100)%/);
  await page.locator('.claim.disputed').click();
  expect(await card('railway').innerText()).toMatch(/Disputed.*For.*two railway.*Against.*six railway/is);

  await card('toll').getByRole('button', { name: 'Reject' }).click();
  expect(await audit()).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await audit()).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await page.setViewportSize({ width: 1280, height: 720 });

  await press(/Accept all/);
  await settled();
  const mended = DRAFT.replace('1923', '1932').replace('120', '134');
  expect(await download()).toEqual({ name: 'The bridge (checked).md', bytes: Buffer.from(mended) });
  expect(await card('toll').innerText()).toContain('Rejected');
  expect(await card('Hollywood').innerText()).toContain('Remove the sentence');

  await press('Export');
  await page.getByLabel('Add citations').check();
  expect(await audit()).toEqual([]);
  await press('Copy');
  await page.getByText('Copied').waitFor();
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType('text/html')).text(),
  );
  expect(html).toMatch(
    /<h1>The bridge<\/h1>.*<strong>1932<\/strong> \[1\]\..*<li>The toll is \$9\.<\/li>.*\[1\] notes.txt/s,
  );

  await press('Undo');
  expect((await download()).bytes.toString()).toBe(DRAFT);
  expect(await card('Sydney').locator('ins').innerText()).toBe('1932');
});

test('by keyboard alone, only what changed is checked again, and a reload loses nothing', async () => {
  const { url } = await servePage(factmend);
  const { page, checks, paste, choose, card, settled, download } = await visit(url);
  await choose('Add files', 'notes.txt', NOTES);
  await paste(DRAFT);
  await page.keyboard.press('ControlOrMeta+Enter');
  await settled();
  await page.keyboard.press('F8');
  await vi.waitFor(
    async () => expect(await page.getByRole('status').innerText()).toMatch(/Contradicted.*1923/),
    20_000,
  );
  await page.keyboard.press('Shift+Alt+Enter');
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.press('Enter');
  await page.keyboard.insertText('The toll is $7.');
  await card('$7').getByRole('button', { name: 'Accept' }).waitFor();
  await settled();
  expect(
    checks
      .slice(1)
      .map(({ text }) => text)
      .join(),
  ).not.toMatch(/Sydney|metres/);

  const before = await page.locator('.cards').innerText();
  const sent = checks.length;
  await page.reload();
  await settled();
  expect(await page.locator('.cards').innerText()).toBe(before);
  expect([before, checks.length]).toEqual([expect.stringContaining('Rejected'), sent]);

  await page.getByRole('textbox').focus();
  await page.keyboard.type(' Or so.');
  await page.reload();
  expect((await download()).bytes.toString()).toBe(`${DRAFT}\nThe toll is $7. Or so.`);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await page.getByText('opened in another tab').waitFor();
});

test('a stopped server gives a clear message and keeps the draft, and the check goes on when it is back', async () => {
  const server = await servePage(factmend);
  const { page, paste, press, choose, card, download, audit } = await visit(server.url);
  await choose('Add files', 'notes.txt', NOTES);
  await paste(WRONG);
  server.stop();
  await press('Check');
  await page.getByRole('alert').getByText('The factmend server is not answering').waitFor();
  expect(await page.locator('.summary h2').innerText()).toBe('Not checked yet');
  expect(await audit()).toEqual([]);
  expect((await download()).bytes.toString()).toBe(WRONG);
  await server.start();
  await card('Sydney').getByRole('button', { name: 'Accept' }).waitFor();
  expect(await page.getByRole('alert').innerText()).toBe('');
});

const MARKUP = '<img src=x onerror="document.title=1"></script><script>document.title=1</script>';

test('markup in a draft, a source or a name stays text', async () => {
  const { url } = await servePage(factmend);
  const { page, editor, paste, press, card, settled } = await visit(url);
  await press('Paste a source');
  await page.getByLabel('Text').fill(`The tag <blink onclick="x()"> is old. ${RIGHT}`);
  await page.getByLabel('Name (optional)').fill(MARKUP);
  await page.getByLabel('Link').fill('javascript:document.title=1');
  await press('Add source');
  await paste(`${WRONG} [More](javascript:document.title=1)\n\n${MARKUP}`);
  await press('Check');
  await settled();
  await card('Sydney').getByRole('button').first().click();
  expect(await editor.innerText()).toContain(MARKUP);
  expect(await card('Sydney').innerText()).toContain(MARKUP);
  expect(await card('Sydney').innerText()).toContain('<blink onclick="x()">');
  expect(await page.locator('#app :is(img[src], script, blink, a)').count()).toBe(0);

  await press('Export');
  await press('Copy');
  await page.getByText('Copied').waitFor();
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType('text/html')).text(),
  );
  expect(html).toContain('&lt;img');
  expect(html).not.toMatch(/<img|<script|href="javascript/);
});

test('check --html writes the same view as one file, in which markup stays text', async () => {
  const draft = `${MARKUP} $& $'\r\n\r\n😀 ${WRONG}\r\n`;
  const { run, path, read } = createProject({ 'draft.md': draft, 'notes.txt': NOTES, 'old.html': 'Mine.' });
  const flags = ['--source', 'notes.txt', '--answerer', 'none'];
  expect(await run(['check', 'draft.md', '--html', 'review.html', ...flags])).toMatchObject({ code: 1, stderr: '' });
  const { page, editor, card, audit } = await visit(pathToFileURL(path('review.html')).href);
  await page.locator('.claim', { hasText: 'Sydney' }).first().click();
  await page.keyboard.type('typed');
  expect(await editor.innerText()).toContain(`${MARKUP} $& $'`);
  expect(await editor.innerText()).not.toContain('typed');
  expect(await editor.locator('del, ins').allInnerTexts()).toEqual(expect.arrayContaining(['1923', '1932']));
  expect(await card('Sydney').innerText()).toMatch(/notes\.txt.*opened in 1932.*Contradicts/s);
  expect(await audit()).toEqual([]);

  expect(await run(['check', '--html', 'old.html', ...flags], WRONG)).toMatchObject({ code: 2 });
  expect(read('old.html')).toBe('Mine.');
});

test('nothing goes to a wiki before the writer agrees, and a failed search is shown as not checked', async () => {
  const wiki = await serveOnLoopback((response) => response.writeHead(404).end());
  const wikipediaUrl = `${wiki.url}/api.php`;
  const outside = createFactmend({ home: temporaryFolder(), wikipediaUrl, contact: 'a@b.example', threads: 1 });
  onTestFinished(outside.close);
  const { page, checks, paste, press, card, audit } = await visit((await servePage(outside)).url);
  await paste(WRONG);
  await page.getByRole('checkbox', { name: 'Wikipedia', checked: true }).waitFor();
  await press('Check');
  expect(await page.getByRole('dialog').innerText()).toContain(`To 127.0.0.1:${wiki.port}\nNames and key terms`);
  expect(await audit()).toEqual([]);
  await press('Don’t send');
  await press('Check');
  expect([checks, wiki.requests]).toEqual([[], []]);
  await press('Send and check');
  expect(await card('Sydney').innerText()).toContain('Not checked');
  expect(wiki.requests).not.toEqual([]);
});

test('an LLM elsewhere is named before a check or a screening, though the server was started anew with it', async () => {
  const served = { ...factmend };
  const server = await servePage(served);
  const { page, checks, paste, press, choose, settled } = await visit(server.url);
  const screened: unknown[] = [];
  await page.route('**/v1/screen', (route) => {
    screened.push(route.request().postDataJSON());
    const techniques = [{ technique: 'mocking', explanation: 'Ridicules.', quote: 'Penguins run' }];
    const rhetoric = { genre: 'satire', techniques };
    return route.fulfill({ json: { risk: null, rhetoric, notes: ['Too short.'], pictures: [] } });
  });
  await choose('Add files', 'notes.txt', NOTES);
  await paste('Penguins run the cafe. A studio bought the lamps.');
  await press('Check');
  await settled();
  expect(await page.locator('.proposal').first().innerText()).toContain('Remove these 2 sentences');
  // A rewording has no card, so Accept all would apply it unseen.
  expect(checks[0]).toMatchObject({ neutral: false });

  // Only the page is told of this LLM; nothing calls it.
  served.settings = { ...factmend.settings, llmUrl: 'http://llm.invalid/v1' };
  server.stop();
  await server.start();
  await press('Recheck');
  expect(await page.getByRole('dialog').innerText()).toContain('To llm.invalid');
  await press('Don’t send');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('button', { name: 'Check', exact: true }).waitFor();
  await page.getByRole('tab', { name: 'News risk' }).click();
  await press('Screen the draft');
  await page.getByRole('dialog').getByText('To llm.invalid').waitFor();
  expect([checks.length, screened]).toEqual([1, []]);
  await press('Send and screen');
  await page.getByText('Too short.').waitFor();
  expect(await page.locator('.risk').innerText()).toMatch(/satire.*mocking: Ridicules. “Penguins run”/s);
});

test('an earlier fact-check is shown with its rating and link', async () => {
  const { path } = createProject({ 'checks.json': JSON.stringify(FACT_CHECKS) });
  await factmend.factChecks.add([path('checks.json')], { embed: false });
  const { page, paste, press, card, settled, audit } = await visit((await servePage(factmend)).url);
  const [{ claim, rating, url }] = FACT_CHECKS;
  await paste(claim);
  await page.getByRole('checkbox', { name: 'Earlier fact-checks' }).check();
  await press('Check');
  await settled();
  expect(await card(claim).innerText()).toMatch(new RegExp(`Contradicted.*Rated ${rating}`, 's'));
  expect(await card(claim).getByRole('link').getAttribute('href')).toBe(url);
  expect(await audit()).toEqual([]);
});

test('manipulation is a layer of its own, and a draft is screened with its pictures', async () => {
  // The span is scripted, so that the test does not turn on how a head is trained.
  async function* events(task, request, options) {
    const start = request.text.indexOf('clowns');
    const span = { start, end: start + 6, text: 'clowns' };
    const flag = { span, technique: 'name calling', group: 'call', confidence: 0.9, explanation: 'Labels a target.' };
    for await (const event of factmend.events(task, request, options))
      yield event.type === 'report' ? { ...event, report: { ...event.report, manipulation: [flag] } } : event;
  }
  const { url } = await servePage({ ...factmend, events } as any);
  const { page, editor, press, choose, settled, audit } = await visit(url);
  await choose('Add files', 'notes.txt', NOTES);
  await press(/angry opinion piece/);
  await settled();
  expect(await page.locator('.card.flagged .explanation').first().innerText()).toBe('Labels a target.');
  expect(await editor.locator('mark').allInnerTexts()).toEqual(['clowns']);
  expect(await audit()).toEqual([]);
  await press(/\d manipulative/);
  await editor.locator('mark').first().waitFor({ state: 'detached' });
  expect(await editor.locator('.claim').count()).toBeGreaterThan(0);

  await page.getByRole('tab', { name: 'News risk' }).click();
  await page.getByLabel('Headline').fill('Drinking hot garlic water cures the coronavirus overnight!');
  await press('Screen the draft');
  expect(await page.locator('.risk').innerText()).toMatch(/^[6-9]\d%/);

  // The caption model is slow and has tests of its own, so its answer is scripted here.
  await page.route('**/v1/screen', (route) => {
    const pictures = route
      .request()
      .postDataJSON()
      .images.map((url) => ({ caption: url.slice(0, 15), mismatch: true }));
    return route.fulfill({ json: { risk: null, notes: [], pictures } });
  });
  await choose('Add pictures', 'photo.png', await page.screenshot());
  await press('Screen the draft');
  await page.getByText('May not fit the text').waitFor();
  expect(await page.locator('.pictures').innerText()).toContain('data:image/jpeg');
  expect(await audit()).toEqual([]);

  // The example did not cost the source that was at hand.
  await press('New');
  await page.getByRole('link', { name: 'Untitled draft' }).click();
  await page.getByText('notes.txt').waitFor();
});

test('a DOCX comes back with tracked changes, a dropped PDF is a source, and a bad file names its cause', async () => {
  const { url } = await servePage(factmend);
  const { page, press, choose, settled, download } = await visit(url);
  await choose('Open a file', 'empty.txt', '');
  await choose('Open a file', 'old.txt', Buffer.from('café', 'latin1'));
  expect(await page.getByRole('status').innerText()).toContain('Save it as UTF-8');
  await choose(
    'Open a file',
    'story.docx',
    writeDocx(`<w:p><w:r><w:rPr><w:i/></w:rPr><w:t>${WRONG}</w:t></w:r></w:p>`),
  );

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'notes.pdf'));
      setInterval(() => dispatchEvent(new DragEvent('dragover', { dataTransfer: transfer })), 100);
      return transfer;
    },
    [...writePdf([[RIGHT]])],
  );
  await page.getByText('Add as sources').dispatchEvent('drop', { dataTransfer });
  await page.getByText('notes.pdf').waitFor();
  await page.reload();
  await press('Check');
  await settled();
  const { name, bytes } = await download();
  expect(name).toBe('story (checked).docx');
  expect(strFromU8(unzipSync(bytes)['word/document.xml'])).toMatch(/<w:delText[^>]*>1923<.*<w:ins .*<w:i\/>.*>1932</);
});

test('a paste keeps its formatting, and a Notepad file its mark and its line ends', async () => {
  const { paste, choose, download } = await visit((await servePage(factmend)).url);
  const html = `<b id="docs-internal-guid-1" style="font-weight:normal"><h1>Tolls</h1><p>It costs <span
    style="font-weight:700">$4</span>, <a href="https://tolls.example/">they say</a>.</p><br><ul><li>Cars</li></ul></b>`;
  await paste('Tolls\nIt costs $4, they say.\nCars', html);
  const markdown = '# Tolls\n\nIt costs **$4**, [they say](https://tolls.example/).\n\n- Cars';
  expect((await download()).bytes.toString()).toBe(markdown);

  const bytes = Buffer.from(`\ufeff${DRAFT.replaceAll('\n', '\r\n')}`);
  await choose('Open', 'draft.txt', bytes);
  expect(await download()).toEqual({ name: 'draft (checked).txt', bytes });
});

test('in a draft of 5,000 words, what is typed is checked before the rest is done', async () => {
  const { url } = await servePage(factmend);
  const { page, checks, paste, press, choose, card, download } = await visit(url);
  const long = `${NOTES}\n\n`.repeat(Math.ceil(5000 / NOTES.split(' ').length));
  await choose('Add files', 'notes.txt', NOTES);
  await paste(long);
  // The first part is held back, so that the typing surely falls within the check.
  // Those after the typed one are never answered, which spares the model the rest.
  const held = new Promise<Route>((resolve) =>
    page.route('**/v1/repair', (route) =>
      route.request().postDataJSON().text.includes('$9') ? route.continue() : resolve(route),
    ),
  );
  await press('Check');
  const first = await held;
  await page.getByRole('textbox').focus();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type('The toll is $9. ');
  // By the page's own clock, the pause after which typing is checked is then over.
  await page.evaluate('new Promise((done) => setTimeout(done, 1000))');
  await first.continue();
  await card('$9').getByRole('button', { name: 'Accept' }).waitFor();
  expect(checks[0].text.length).toBeLessThan(long.length / 5);
  expect(checks[1].text).toBe(`The toll is $9. ${NOTES}`);
  await page.getByRole('heading', { name: /^Checking… [1-9]/ }).waitFor();
  expect((await download()).bytes.toString()).toBe(`The toll is $9. ${long}`);
});

test("the first start shows the model's download, and is not healthy until it is done", async () => {
  const { hub } = await startHub(['stall']);
  const { start, env } = createProject();
  Object.assign(env, { HF_ENDPOINT: hub.endpoint, FACTMEND_CACHE: temporaryFolder(), NO_PROXY: '127.0.0.1' });
  const { child } = start(['serve', '--port', '0', '--model', NAME]);
  const url = await new Promise<string>((resolve) =>
    child.stderr.on('data', (said) => resolve(`${JSON.parse(said).url}/`)),
  );
  const { page, audit } = await visit(url);
  await page.locator('progress[value="20000"]').waitFor();
  expect(await audit()).toEqual([]);
  expect((await fetch(`${url}health`)).status).toBe(503);
});

test('a keyed server asks for the key, once, and gets it in no address', async () => {
  const { url } = await servePage(factmend, { apiKeys: API_KEYS });
  const { page, press, choose, audit } = await visit(url);
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url()));
  await page.getByLabel('API key').fill('mistyped');
  await press('Use key');
  await page.getByText('does not know that key').waitFor();
  expect(await audit()).toEqual([]);
  await page.getByLabel('API key').fill(` ${KEYS.ann} `);
  await press('Use key');
  await page.reload();
  await choose('Add files', 'notes.txt', NOTES);
  expect(await page.getByLabel('API key').count()).toBe(0);
  expect(addresses.join()).toMatch(/^(?!.*a1a1).*page\/read/);
});
