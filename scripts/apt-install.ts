import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** What a package's scripts call to start or enable a service. */
const SERVICE_TOOLS = ['invoke-rc.d', 'update-rc.d', 'deb-systemd-invoke', 'deb-systemd-helper'];

/** Installs Debian's packages, when this is root on Debian. A server among them is neither started nor enabled. */
export async function aptInstall(packages: string): Promise<void> {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  const stubs = await mkdtemp(join(tmpdir(), 'factmend-apt-'));
  try {
    for (const tool of SERVICE_TOOLS) await symlink('/bin/true', join(stubs, tool));
    const options = `-o DPkg::Lock::Timeout=300 -o DPkg::Path="$0":/usr/sbin:/usr/bin:/sbin:/bin`;
    const install = `apt-get update -q; apt-get install -qy --no-install-recommends ${options} ${packages}`;
    // Test files run side by side, and apt-get does not queue for all of its locks.
    await promisify(execFile)('flock', ['/etc/debian_version', 'sh', '-c', install, stubs], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  } finally {
    await rm(stubs, { recursive: true });
  }
}
