import { resolve } from 'node:path';
import { type Content, readableName } from '../../../domain/content.ts';
import { FactmendError, messageOf } from '../../../domain/errors.ts';
import type { FactChecksAdded, FactChecksCall } from '../../../domain/fact-check.ts';
import { findFiles } from '../../documents/find-files.ts';
import { describeFailure } from '../../documents/read-file.ts';
import type { ClientOptions } from '../../evidence/network/call-service.ts';
import type { Tables } from '../../storage/tables.ts';
import { holdsFactChecks, readFactChecks, readJsonOrPage } from '../reading/read-fact-checks.ts';
import { saveSource } from './save-source.ts';

const nothingYet = (): FactChecksAdded => ({ added: 0, updated: 0, unchanged: 0, removed: 0, skipped: [], failed: [] });

function addFile(
  tables: Tables,
  { name, bytes, format }: Pick<Content, 'name'> & Partial<Content>,
  result: FactChecksAdded,
  call: FactChecksCall,
): Promise<void> {
  return saveSource(tables, { name, items: readFactChecks(readableName({ name, format }), bytes) }, result, call).catch(
    (error) => {
      // Any other failure is the store's, and ends the work.
      if (error.code === 'source-unavailable' || !(error instanceof FactmendError || error.syscall)) throw error;
      result.failed.push({ path: name, reason: describeFailure(error) });
    },
  );
}

export async function addContent(tables: Tables, content: Content, call: FactChecksCall): Promise<FactChecksAdded> {
  const result = nothingYet();
  await addFile(tables, content, result, call);
  return result;
}

export async function addFiles(tables: Tables, paths: string[], call: FactChecksCall): Promise<FactChecksAdded> {
  const result = nothingYet();
  for (const root of new Set(paths.map((path) => resolve(path)))) {
    for await (const found of findFiles(root, holdsFactChecks)) {
      const { path } = found;
      if (found.kind !== 'file') result[found.kind].push({ path, reason: found.reason });
      else await addFile(tables, { name: path }, result, call);
    }
  }
  return result;
}

/** Streams a feed into the store, unless its server says that it has not changed. */
export async function syncFeed(tables: Tables, url: string, { fetch, userAgent }: ClientOptions, call: FactChecksCall) {
  const result = nothingYet();
  const fail = (error: unknown): never => {
    call.signal?.throwIfAborted();
    const { code } = ((error as Error).cause ?? {}) as { code?: string };
    const cause = `${messageOf(error).replace(/\.$/, '')}${code ? ` (${code})` : ''}`;
    throw new FactmendError(
      'source-unavailable',
      `The feed at ${url} cannot be read: ${cause}. The store is as it was.`,
    );
  };
  async function* read(body: AsyncIterable<Uint8Array>) {
    try {
      yield* readJsonOrPage(body as AsyncIterable<Buffer>);
    } catch (error) {
      fail(error);
    }
  }

  // Another choice of languages needs the whole feed again.
  const scope = `${call.languages?.toSorted() ?? ''} `;
  const known = await tables.get<{ etag: string | null; count: number }>(
    'SELECT etag, (SELECT count(*) FROM holdings WHERE source = id) AS count FROM sources WHERE name = ?',
    url,
  );
  const since = known?.etag?.startsWith(scope) && { 'if-none-match': known.etag.slice(scope.length) };
  const response = await fetch(url, {
    headers: { 'user-agent': userAgent, ...since },
    signal: call.signal ?? null,
  }).catch(fail);
  if (response.status === 304) return { ...result, unchanged: known?.count ?? 0 };
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    return fail(new Error(`it answered HTTP ${response.status}`));
  }
  const etag = response.headers.get('etag');
  await saveSource(
    tables,
    { name: url, etag: etag ? scope + etag : undefined, items: read(response.body) },
    result,
    call,
  );
  return result;
}
