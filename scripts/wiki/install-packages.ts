import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const MEDIAWIKI = '/usr/share/mediawiki';
export const run = promisify(execFile);

const PACKAGES = 'mediawiki php-cli php-sqlite3 php-intl php-mbstring php-xml';
const PHP_MODULES = ['pdo_sqlite', 'intl', 'mbstring', 'xmlreader'];
/** What a package's scripts call to start or enable a service. */
const SERVICE_TOOLS = ['invoke-rc.d', 'update-rc.d', 'deb-systemd-invoke', 'deb-systemd-helper'];

/** Installs MediaWiki when it is missing and this is root on Debian. Resolves to what the user must do, if anything. */
export async function installPackages(): Promise<string | undefined> {
  if (await isInstalled()) return undefined;
  const advice = `The local wiki needs Debian's MediaWiki: apt-get install --no-install-recommends ${PACKAGES}`;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return advice;

  // The package depends on Apache, which must be neither started nor enabled.
  const stubs = await mkdtemp(join(tmpdir(), 'factmend-apt-'));
  try {
    for (const tool of SERVICE_TOOLS) await symlink('/bin/true', join(stubs, tool));
    const options = `-o DPkg::Lock::Timeout=300 -o DPkg::Path="$0":/usr/sbin:/usr/bin:/sbin:/bin`;
    const install = `apt-get update -q; apt-get install -qy --no-install-recommends ${options} ${PACKAGES}`;
    // Test files run side by side, and apt-get does not queue for all of its locks.
    await run('flock', ['/etc/debian_version', 'sh', '-c', install, stubs], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  } finally {
    await rm(stubs, { recursive: true });
  }
  return (await isInstalled()) ? undefined : advice;
}

async function isInstalled(): Promise<boolean> {
  if (!existsSync(join(MEDIAWIKI, 'api.php'))) return false;
  const { stdout } = await run('php', ['-m']).catch(() => ({ stdout: '' }));
  return PHP_MODULES.every((name) => stdout.split('\n').includes(name));
}
