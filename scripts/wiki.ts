import { parseArgs } from 'node:util';
import { messageOf } from '../domain/errors.ts';
import { startWiki } from './wiki/start-wiki.ts';

const USAGE = 'Usage: npm run wiki -- PAGES.jsonl[.gz] [--port N] [--dir DIR]';

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { port: { type: 'string', default: '0' }, dir: { type: 'string' } },
  });
  const [pages, ...extra] = positionals;
  const port = Number(values.port);
  if (!pages || extra.length > 0 || !/^\d+$/.test(values.port) || port > 65_535) throw new Error(USAGE);

  if (process.stderr.isTTY) console.error('Setting up the wiki; a first load takes about 8 s per thousand pages.');
  const wiki = await startWiki({ pages, port, dir: values.dir });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void wiki.stop());
  console.log(wiki.url);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
