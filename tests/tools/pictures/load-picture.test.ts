import { truncateSync } from 'node:fs';
import fc from 'fast-check';
import sharp from 'sharp';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PICTURE_SIDE } from '../../../domain/pictures.ts';
import { loadPicture } from '../../../tools/pictures/load-picture.ts';
import { createProject } from '../../src/cli/run-cli.ts';
import { serveOnLoopback } from '../../support/loopback.ts';

const plain = (background: string, width = 40, height = 20) =>
  sharp({ create: { width, height, channels: 4, background } });
const asUrl = (bytes: Uint8Array) => `data:image/png;base64,${Buffer.from(bytes).toString('base64')}`;
const load = (image: string, download = {}, files = true) =>
  loadPicture(image, 'picture 1', { files, download: { userAgent: 'test', allow: [], block: [], ...download } });
/** Each channel as dark (0) or light (1). */
const colourAt = (pixels: Uint8Array, row = 0) =>
  [0, 1, 2].map((channel) => Math.round(pixels[row * PICTURE_SIDE * 3 + channel] / 255)).join('');

beforeEach(() => void vi.stubEnv('http_proxy', ''));
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['JPEG', () => plain('red').jpeg(), '100'],
  ['CMYK JPEG', () => plain('red').toColourspace('cmyk').jpeg(), '100'],
  ['WebP', () => plain('red').webp(), '100'],
  ['GIF', () => plain('red').gif(), '100'],
  ['AVIF', () => plain('red').avif({ effort: 0 }), '100'],
  ['16-bit PNG', () => plain('red').toColourspace('rgb16').png(), '100'],
  ['grey PNG', () => plain('black').toColourspace('b-w').png(), '000'],
  ['clear PNG', () => plain('#0000').png(), '111'],
  ['PNG of one pixel', () => plain('red', 1, 1).png(), '100'],
])('a %s gives one tile of its colour', async (_, draw, colour) => {
  const pixels = await load(asUrl(await draw().toBuffer()));
  expect(pixels).toHaveLength(PICTURE_SIDE ** 2 * 3);
  expect(colourAt(pixels)).toBe(colour);
});

test('a photograph taken sideways is turned upright', async () => {
  const redThenBlue = await plain('red').extend({ right: 40, background: 'blue' }).png().toBuffer();
  const pixels = await load(asUrl(await sharp(redThenBlue).withMetadata({ orientation: 6 }).jpeg().toBuffer()));
  expect([colourAt(pixels), colourAt(pixels, PICTURE_SIDE - 1)]).toEqual(['100', '001']);
});

test('a file and an address give the same pixels, where each is allowed', async () => {
  const bytes = await plain('red').png().toBuffer();
  const { path, folder } = createProject({ 'red.png': bytes });
  const { url, requests } = await serveOnLoopback((response, request) =>
    response.writeHead(200, { 'content-type': request.url === '/page' ? 'text/html' : 'image/png' }).end(bytes),
  );
  await expect(load(url)).rejects.toThrow('Cannot read picture 1: The address is not public.');
  await expect(load(url, { block: ['127.0.0.1'] })).rejects.toThrow('not allowed');
  expect(requests).toEqual([]);
  const asPublic = { mayConnect: () => true };
  expect(Buffer.compare(await load(url, asPublic), await load(path('red.png')))).toBe(0);
  await expect(load(`${url}/page`, asPublic)).rejects.toThrow('is not a JPEG');
  await expect(load(path('red.png'), {}, false)).rejects.toThrow('may name no file');
  for (const other of [path('none.png'), folder]) await expect(load(other)).rejects.toThrow('There is no such file');
});

test('too many bytes or pixels, another format and a cut file are refused by name', async () => {
  const jpeg = await plain('red', 400, 400).jpeg().toBuffer();
  const { path } = createProject({ 'large.jpg': jpeg });
  truncateSync(path('large.jpg'), 20_000_001);
  await expect(load(path('large.jpg'))).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('20 MB'),
  });

  const vast = Buffer.from(jpeg);
  const size = vast.indexOf('ffc0', 0, 'hex') + 5;
  for (const at of [size, size + 2]) vast.writeUInt16BE(30_000, at);
  await expect(load(asUrl(vast))).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('30000 by 30000'),
  });

  for (const opening of ['', '<!--ftypavif-->']) {
    const svg = Buffer.from(`${opening}<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`);
    await expect(load(asUrl(svg))).rejects.toThrow('It is not a JPEG, PNG, WebP, GIF or AVIF picture');
  }
  await expect(load(asUrl(jpeg.subarray(0, jpeg.length >> 1)))).rejects.toThrow('damaged or cut short');
});

test('any bytes after a known signature are bad input, never a crash', async () => {
  const signatures = fc.constantFrom('\xff\xd8\xff', '\x89PNG\r\n\x1a\n', 'RIFF0000WEBP', '\0\0\0\x1cftypavif', '');
  await fc.assert(
    fc.asyncProperty(signatures, fc.uint8Array(), async (signature, rest) => {
      const bytes = Buffer.concat([Buffer.from(signature, 'latin1'), rest]);
      await expect(load(asUrl(bytes))).rejects.toMatchObject({ code: 'invalid-input' });
    }),
    { seed: 1, numRuns: 30 },
  );
});
