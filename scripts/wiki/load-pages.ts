import { randomUUID } from 'node:crypto';
import { appendFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { escapeUTF8 } from 'entities/escape';
import { z } from 'zod';
import { FactmendError, messageOf, parseInput } from '../../domain/errors.ts';
import { MEDIAWIKI, run } from './install-packages.ts';

const pageSchema = z.object({ title: z.string().min(1), text: z.string(), aliases: z.array(z.string()).optional() });
export type WikiPage = z.infer<typeof pageSchema>;

/** Marks a folder as ours. It holds the digest of the pages once they are all loaded. */
const STAMP = 'factmend-wiki';

const SETTINGS = `
$wgServer = 'http://127.0.0.1:' . ( $_SERVER['SERVER_PORT'] ?? 80 );
$wgCacheDirectory = __DIR__ . '/cache';
$wgLocalisationCacheConf['storeClass'] = LCStoreStaticArray::class;
$wgLocalisationCacheConf['storeServer'] = [];
$wgMainCacheType = $wgMessageCacheType = $wgParserCacheType = CACHE_NONE;
$wgJobRunRate = 0;
$wgPingback = false;
$wgGroupPermissions['*']['edit'] = $wgGroupPermissions['*']['createaccount'] = false;
`;

/** Reads JSON Lines of pages, gzipped or not. */
export async function readPages(file: string): Promise<WikiPage[]> {
  const bytes = await readFile(file);
  const lines = (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes).toString().split('\n');
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [parseInput(pageSchema, JSON.parse(line), 'page')] : [];
    } catch (error) {
      const cause = `${file}, line ${index + 1}: ${messageOf(error)}`;
      throw new FactmendError('invalid-input', `${cause}. Each line must be {"title", "text", "aliases"?}.`);
    }
  });
}

export function phpEnvironment(dir: string): NodeJS.ProcessEnv {
  return { ...process.env, MW_CONFIG_FILE: join(dir, 'LocalSettings.php') };
}

/** Makes `dir` a wiki of these pages, unless it already is one. */
export async function loadPages(pages: WikiPage[], dir: string): Promise<void> {
  const dump = toDump(pages);
  const digest = Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.from(dump))).toString('hex');
  await mkdir(dir, { recursive: true });
  const entries = await readdir(dir);
  if (entries.length > 0 && !entries.includes(STAMP)) {
    throw new FactmendError('invalid-input', `${dir} holds other files; name an empty or new folder.`);
  }
  if (entries.length > 0 && (await readFile(join(dir, STAMP), 'utf8')) === digest) return;
  await writeFile(join(dir, STAMP), '');
  for (const name of ['LocalSettings.php', 'data', 'cache'])
    await rm(join(dir, name), { recursive: true, force: true });

  const maintain = (script: string, ...args: string[]) =>
    run('php', [join(MEDIAWIKI, 'maintenance', script), ...args], { env: phpEnvironment(dir), maxBuffer: 2 ** 26 });
  const database = ['--dbtype=sqlite', `--dbpath=${join(dir, 'data')}`, '--dbname=wiki'];
  await maintain(
    'install.php',
    ...database,
    `--confpath=${dir}`,
    '--scriptpath=',
    `--pass=${randomUUID()}`,
    'Local wiki',
    'Admin',
  );
  await appendFile(join(dir, 'LocalSettings.php'), SETTINGS);
  await writeFile(join(dir, 'pages.xml'), dump);
  // Without updates no page is parsed; only the search index is needed, and it is built in one pass.
  await maintain('importDump.php', '--no-updates', '--quiet', join(dir, 'pages.xml'));
  await maintain('rebuildtextindex.php', '--quiet');
  await rm(join(dir, 'pages.xml'));
  await writeFile(join(dir, STAMP), digest);
}

function toDump(pages: WikiPage[]): string {
  const toKey = (title: string) => title.replaceAll('_', ' ').replace(/^./u, (first) => first.toUpperCase());
  const redirects = pages.flatMap(({ title, aliases = [] }) =>
    aliases.map((alias) => ({ title: alias, text: `#REDIRECT [[${title}]]` })),
  );
  // The last entry for a title wins, so an alias never replaces a page.
  const texts = new Map([...redirects, ...pages].map(({ title, text }) => [toKey(title), text]));
  const toXml = (text: string) => escapeUTF8(text.replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, ''));
  const elements = Array.from(
    texts,
    ([title, text]) =>
      `<page><title>${toXml(title)}</title><revision><contributor><username>Admin</username></contributor>` +
      `<text>${toXml(text)}</text></revision></page>\n`,
  );
  return `<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n${elements.join('')}</mediawiki>`;
}
