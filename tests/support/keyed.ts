import type { FactmendOptions } from '../../src/index.ts';
import { scratchHome } from './chat.ts';
import { openChecker } from './checker.ts';
import { writeTinyModel } from './tiny-model.ts';

export const KEYS = { ann: 'a1'.repeat(12), bob: 'b2'.repeat(12) };
export const API_KEYS = Object.entries(KEYS).map(([name, key]) => `${name}:${key}`);

/** The real library on tiny models, whose verdicts mean nothing. Its wiki is a closed port. */
export function openTinyChecker(options: FactmendOptions = {}) {
  const embedder = writeTinyModel('bert', undefined, 1, 'embedding');
  return openChecker({
    model: writeTinyModel('bert'),
    ranker: writeTinyModel('bert', undefined, 1, 'ranking'),
    embedder,
    claimEmbedder: embedder,
    answerer: 'none',
    manipulation: false,
    home: scratchHome(),
    cache: scratchHome(),
    wikipediaUrl: 'http://127.0.0.1:1/api.php',
    ...options,
  });
}

export const postJson = (body: unknown, headers: Record<string, string> = {}) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(body),
});
