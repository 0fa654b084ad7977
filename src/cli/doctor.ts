import type { ServerSettingsInput } from '../../domain/server-settings.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { unknownVariables } from '../configuration/read-environment.ts';
import { createFactmend } from '../create-factmend.ts';
import {
  checkFolder,
  checkModel,
  checkNode,
  checkOtherModels,
  checkRuntime,
  isAtHand,
} from '../doctor/check-machine.ts';
import { checkDatabase, checkLlm, checkUpstream } from '../doctor/check-services.ts';
import { type Finding, failed, note, ok, problem } from '../doctor/finding.ts';
import { openJobs } from '../jobs/open-jobs.ts';
import { resolveServerSettings, resolveSettings } from '../resolve-settings.ts';
import { spanProtocol } from '../server/export-spans.ts';
import { EXIT } from './exit-code.ts';
import { proxyOptionsOf } from './proxy-flags.ts';
import { requireKeysOffLoopback } from './require-keys.ts';
import { pickSettings } from './setting-flags.ts';
import { count, painterFor, print, printable, toJson } from './terminal.ts';

type DoctorFlags = SettingsInput & ServerSettingsInput & { json?: boolean };

const COLOURS = { ok: 'green', note: 'yellow', problem: 'red' } as const;

/** It downloads nothing, and contacts only a database, an LLM or an upstream that is configured. */
export async function doctor(flags: DoctorFlags): Promise<number> {
  const findings: (Finding & { name: string })[] = [];
  const paint = painterFor(process.stdout);
  async function check(name: string, look: () => Finding | Promise<Finding>): Promise<boolean> {
    const { status, text } = await (async () => look())().catch(failed);
    findings.push({ name, status, text });
    if (!flags.json) await print(`${paint(COLOURS[status], status.padEnd(8))} ${name.padEnd(14)} ${printable(text)}\n`);
    return status !== 'problem';
  }

  await check('node', checkNode);
  await check('runtime', checkRuntime);
  const isConfigured = await check('configuration', () => checkConfiguration(flags));
  if (isConfigured) {
    const settings = resolveSettings(pickSettings(flags));
    const { home, cache, model, databaseUrl } = settings;
    const server = resolveServerSettings(flags);
    const { upstream, upstreamKey } = server;
    await check('home', () => checkFolder(home, 'FACTMEND_HOME'));
    await check('cache', () => checkFolder(cache, 'FACTMEND_CACHE', isAtHand(cache, model) ? note : problem));
    await check('model', () => checkModel(settings));
    await check('other models', () => checkOtherModels(settings));

    const factmend = createFactmend(settings);
    if (!databaseUrl || (await check('database', () => checkDatabase(databaseUrl)))) {
      await check('corpus', async () => ok(count((await factmend.corpus.list()).length, 'collection')));
      await check('fact-checks', async () => ok(count((await factmend.factChecks.list()).length, 'source')));
      await check('graph', async () => ok(count((await factmend.graph.list()).length, 'file')));
      await check('jobs', async () => {
        const jobs = await openJobs(factmend, server, () => {});
        await jobs.list(undefined, { limit: 1 }).finally(jobs.close);
        return ok('readable');
      });
    }
    if (settings.ontology || settings.dictionary) {
      await check('ontology', () => factmend.ontology.revision().then(() => ok('readable')));
    }
    await factmend.close();
    if (settings.llmModel) await check('llm', () => checkLlm(settings));
    if (upstream) await check('upstream', () => checkUpstream(upstream, upstreamKey));
  }

  if (flags.json) await print(toJson(findings, 2));
  if (!isConfigured) return EXIT.badInput;
  return findings.some(({ status }) => status === 'problem') ? EXIT.fault : EXIT.clean;
}

/** All that `serve` checks before it opens its port. */
async function checkConfiguration(flags: DoctorFlags): Promise<Finding> {
  const server = resolveServerSettings(flags);
  const { config } = createFactmend(pickSettings(flags)).settings;
  proxyOptionsOf(server);
  spanProtocol();
  await requireKeysOffLoopback(server);
  const unknown = unknownVariables();
  if (unknown.length) return note(`No setting is read from ${unknown.join(', ')}. Check the name.`);
  return ok(config ?? 'no file');
}
