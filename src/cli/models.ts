import { badInput } from '../../domain/errors.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { EXIT } from './exit-code.ts';
import { megabytes, print, printable, printMessage, toJson } from './terminal.ts';
import { withFactmend } from './with-factmend.ts';

export async function listModels(flags: SettingsInput & { json?: boolean }): Promise<number> {
  const models = await withFactmend(flags, (factmend) => factmend.models.list());
  const rows = models.map(
    ({ name, folder, bytes, ready }) =>
      `${name}\n  ${ready ? 'ready' : 'incomplete'}, ${megabytes(bytes)} in ${folder}\n`,
  );
  if (flags.json) await print(toJson(models, 2));
  else if (models.length > 0) await print(printable(rows.join('')));
  else printMessage('No models are cached. `factmend models pull` fetches the English one.');
  return EXIT.clean;
}

export async function pullModel(name: string | undefined, flags: SettingsInput & { all?: boolean }): Promise<number> {
  await withFactmend(flags, async ({ models, settings }) => {
    const { model, ranker, answerer, multilingualModel, embedder, claimEmbedder, captioner } = settings;
    const others = flags.all
      ? [model, ranker, answerer, multilingualModel, embedder, claimEmbedder, captioner].filter((one) => one !== 'none')
      : [];
    for (const wanted of new Set([name ?? model, ...others])) {
      await models.pull(wanted);
      await print(printable(`${wanted} is ready.\n`));
    }
  });
  return EXIT.clean;
}

export async function removeModel(name: string, flags: SettingsInput): Promise<number> {
  const removed = await withFactmend(flags, (factmend) => factmend.models.remove(name));
  if (!removed) throw badInput(`${name} is not cached. \`factmend models list\` shows what is.`);
  await print(printable(`Removed ${name}.\n`));
  return EXIT.clean;
}
