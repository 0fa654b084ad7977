import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { aptInstall } from '../apt-install.ts';

export const MEDIAWIKI = '/usr/share/mediawiki';
export const run = promisify(execFile);

const PACKAGES = 'mediawiki php-cli php-sqlite3 php-intl php-mbstring php-xml';
const PHP_MODULES = ['pdo_sqlite', 'intl', 'mbstring', 'xmlreader'];

/** Installs MediaWiki when it is missing and this is root on Debian. Resolves to what the user must do, if anything. */
export async function installPackages(): Promise<string | undefined> {
  if (await isInstalled()) return undefined;
  const advice = `The local wiki needs Debian's MediaWiki: apt-get install --no-install-recommends ${PACKAGES}`;
  await aptInstall(PACKAGES);
  return (await isInstalled()) ? undefined : advice;
}

async function isInstalled(): Promise<boolean> {
  if (!existsSync(join(MEDIAWIKI, 'api.php'))) return false;
  const { stdout } = await run('php', ['-m']).catch(() => ({ stdout: '' }));
  return PHP_MODULES.every((name) => stdout.split('\n').includes(name));
}
