// `npm run wrangler -- …`: the pinned wrangler, installed on first use.
import { join } from 'node:path';
import { install, ROOT, runNode } from './set-up.js';

const FOLDER = join(ROOT, 'scripts/wrangler');

/** With these, only a command that is meant to reach Cloudflare does. The banner would look for updates. */
const QUIET = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
};

await install('dependencies');
await install('wrangler', FOLDER);
process.exitCode = await runNode([join(FOLDER, 'node_modules/wrangler/bin/wrangler.js'), ...process.argv.slice(2)], {
  cwd: ROOT,
  env: { ...process.env, ...QUIET },
});
