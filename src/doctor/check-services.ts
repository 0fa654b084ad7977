import { z } from 'zod';
import { messageOf } from '../../domain/errors.ts';
import type { Settings } from '../../domain/settings.ts';
import { openPostgres } from '../../tools/storage/postgres.ts';
import { upstreamRoot } from '../http/proxy/upstream.ts';
import { llmUrlOf } from '../open-llm.ts';
import { proxyFetch } from '../proxy-fetch.ts';
import { type Finding, note, ok, problem } from './finding.ts';

const WAIT_MS = 10_000;
const LEAST_POSTGRES = 15;

/** As OpenAI's API lists models, or Ollama's. */
const listSchema = z.union([
  z.object({ data: z.array(z.object({ id: z.string() })) }).transform(({ data }) => data.map(({ id }) => id)),
  z
    .object({ models: z.array(z.object({ name: z.string() })) })
    .transform(({ models }) => models.map(({ name }) => name)),
]);

export async function checkDatabase(url: string): Promise<Finding> {
  const postgres = openPostgres(url);
  try {
    const [found] = await postgres.query<Record<'server' | 'encoding' | 'installed' | 'available', string | null>>(
      `SELECT current_setting('server_version') AS server, current_setting('server_encoding') AS encoding,
        max(installed_version) AS installed, max(default_version) AS available FROM pg_available_extensions WHERE name = 'vector'`,
    );
    const server = `PostgreSQL ${found?.server}`;
    if (Number.parseInt(found?.server ?? '', 10) < LEAST_POSTGRES)
      return problem(`${server} is too old. Upgrade it to ${LEAST_POSTGRES} or later.`);
    if (found?.encoding !== 'UTF8')
      return problem(`The database is in ${found?.encoding}. Create one with ENCODING 'UTF8'.`);
    if (found.installed) return ok(`${server}, pgvector ${found.installed}`);
    if (!found.available) return problem(`${server} lacks pgvector. Install it on the database's machine.`);
    return note(
      `${server} has pgvector, not yet enabled. Unless its user is a superuser, run: CREATE EXTENSION vector`,
    );
  } finally {
    await postgres.close();
  }
}

/** Asks for the list of models, which costs nothing and carries no text. */
async function askForModels(url: URL, key: string | undefined, setting: string) {
  const headers = { ...(key && { authorization: `Bearer ${key}` }) };
  const options = { headers, redirect: 'manual', signal: AbortSignal.timeout(WAIT_MS) } as const;
  const response = await proxyFetch(url.href, options).catch((error) => {
    const cause = error.cause?.code ?? messageOf(error);
    throw new Error(`${url.host} cannot be reached (${cause}). Start it, or correct ${setting}.`);
  });
  const { status } = response;
  const names = listSchema.safeParse(await response.json().catch(() => undefined)).data;
  const odd = note(`${url.host} answers ${status}, with no list of models at ${url.pathname}. Check ${setting}.`);
  return { isRefused: status === 401 || status === 403, names, odd };
}

export async function checkLlm(settings: Settings): Promise<Finding> {
  const { llmApi, llmKey, llmModel } = settings;
  const url = new URL(`${llmUrlOf(settings)?.replace(/\/+$/, '')}/${llmApi === 'ollama' ? 'api/tags' : 'models'}`);
  const { isRefused, names, odd } = await askForModels(url, llmKey, 'llmUrl');
  if (isRefused)
    return problem(`${url.host} refuses ${llmKey ? 'the key' : 'a call with no key'}. Set FACTMEND_LLM_KEY.`);
  if (!names) return odd;
  if (names.some((name) => name === llmModel || name === `${llmModel}:latest`)) return ok(`${llmModel} at ${url.host}`);
  if (llmApi === 'ollama') return problem(`${url.host} lacks ${llmModel}. Run: ollama pull ${llmModel}`);
  // Some servers answer to any name.
  return note(`${url.host} does not list ${llmModel}. Check llmModel.`);
}

export async function checkUpstream(address: string, key: string | undefined): Promise<Finding> {
  const url = new URL(address);
  url.pathname = `${upstreamRoot(url)}/models`;
  const { isRefused, names, odd } = await askForModels(url, key, 'upstream');
  if (isRefused && key) return problem(`${url.host} refuses the key. Set FACTMEND_UPSTREAM_KEY.`);
  return isRefused || names ? ok(`${url.host} answers`) : odd;
}
