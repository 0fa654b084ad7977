import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { SharedReview } from '../domain/page.ts';

const SLOT = '<script id="review" type="application/json">';

/** The review page, which is one file that loads nothing. With a review in it, it shows that and needs no server. */
export async function readPage(review?: SharedReview): Promise<string> {
  const page = await readFile(createRequire(import.meta.url).resolve('#page'), 'utf8');
  // With no "<" in it, no text can close the element.
  return review ? page.replace(SLOT, () => SLOT + JSON.stringify(review).replaceAll('<', '\\u003c')) : page;
}
