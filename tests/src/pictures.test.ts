import { existsSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createApp } from '../../src/http/create-app.ts';
import { screeningSchema } from '../../src/index.ts';
import { openChecker } from '../support/checker.ts';
import { createProject } from './cli/run-cli.ts';

const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">
  <rect width="400" height="400" fill="skyblue"/><rect y="330" width="400" height="70" fill="green"/>
  <circle cx="320" cy="70" r="40" fill="yellow"/>
  <rect x="90" y="200" width="180" height="140" fill="white"/><path d="M70 200 180 100 290 200Z" fill="firebrick"/>
  <rect x="160" y="260" width="40" height="80" fill="brown"/><rect x="108" y="230" width="36" height="36" fill="navy"/>
</svg>`;
const house = await sharp(Buffer.from(DRAWING)).png().toBuffer();
const FITS = 'A drawing of a small white house with a red roof under a yellow sun.';

const factmend = openChecker();
const post = (body: object) =>
  createApp(factmend).request('/v1/screen', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });

test('a picture is captioned, and fits its own text but not another', { timeout: 600_000 }, async () => {
  const response = await post({ text: FITS, images: [`data:image/png;base64,${house.toString('base64')}`] });
  const [fitting] = screeningSchema.parse(await response.json()).pictures;
  expect(fitting).toMatchObject({ caption: expect.stringMatching(/house/i), mismatch: false });

  const images = [createProject({ 'house.png': house }).path('house.png')];
  const [stray] = (await factmend.screen({ text: 'Riot police clash with protesters outside parliament.', images }))
    .pictures;
  expect(stray).toMatchObject({ caption: fitting.caption, mismatch: true });
  expect(stray.similarity).toBeLessThan(fitting.similarity);
});

test('over HTTP a path is refused alike, whether or not the file exists', async () => {
  const { path } = createProject({ 'house.png': house });
  const replies = await Promise.all(
    ['house.png', 'none.png'].map((name) => post({ text: FITS, images: [path(name)] })),
  );
  expect(replies.map(({ status }) => status)).toEqual([400, 400]);
  const [present, absent] = await Promise.all(replies.map((reply) => reply.text()));
  expect(present).toContain('may name no file');
  expect(absent).toBe(present);
  expect((await post({ text: FITS, images: new Array(9).fill('x') })).status).toBe(413);
});

test('the command reads a bad picture before it fetches any model', async () => {
  const { run, path } = createProject({ 'house.png': house, 'notes.jpg': 'Not a picture.' });
  const result = await run(
    'screen --image house.png --image notes.jpg --cache cache'.split(' '),
    'Ein Haus in der Sonne, und es ist schön.',
  );
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot read picture 2: It is not a JPEG') });
  expect(existsSync(path('cache'))).toBe(false);
});
