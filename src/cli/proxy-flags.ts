import { guardSchema, type ReplyReport } from '../../domain/chat.ts';
import { badInput, parseInput } from '../../domain/errors.ts';
import type { ServerSettings } from '../../domain/server-settings.ts';
import type { ProxyOptions } from '../http/proxy/add-proxy.ts';
import { openUpstream } from '../http/proxy/upstream.ts';
import { print } from './terminal.ts';

/** Refuses a mistake now, and not after the model's download. */
export function proxyOptionsOf({
  upstream,
  upstreamKey,
  mode,
  quotes,
  notice,
  deadline,
  onDeadline,
}: ServerSettings): ProxyOptions | undefined {
  const given = { mode, quotes, notice, deadlineMs: deadline, onDeadline };
  if (upstream === undefined) {
    if (Object.values(given).every((value) => value === undefined)) return undefined;
    throw badInput('--mode, --quotes, --notice and --deadline are for the proxy. Add --upstream URL.');
  }
  openUpstream(upstream);
  return {
    ...parseInput(guardSchema, given, 'proxy flags'),
    upstream,
    upstreamKey,
    ...(mode === 'shadow' && { onReport: log }),
  };
}

/** Counts alone, since a log holds no user's text. */
function log({ verdict, checked, score, faults, claims }: ReplyReport) {
  const time = new Date().toISOString();
  return print(`${JSON.stringify({ time, verdict, checked, score, claims: claims.length, faults })}\n`);
}
