import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { aptInstall } from './apt-install.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
/** Chromium would call Google's servers as it starts. */
const OFFLINE = ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return process.env.CHROMIUM || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** A headless Chromium that reaches only loopback. It is installed when it is missing and this is root on Debian. */
export async function launchBrowser(): Promise<Browser> {
  if (!findChromium()) await aptInstall('chromium');
  const executablePath = findChromium();
  if (!executablePath) throw new Error("The page's tests need Chromium on PATH, or its path in CHROMIUM.");
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'];
  return chromium.launch({ executablePath, args: ['--disable-gpu', ...quiet, ...OFFLINE] });
}
