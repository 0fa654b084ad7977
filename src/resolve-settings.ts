import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { parseInput } from '../domain/errors.ts';
import { type Settings, type SettingsInput, settingsSchema } from '../domain/settings.ts';

const VARIABLES = {
  model: 'FACTMEND_MODEL',
  multilingualModel: 'FACTMEND_MULTILINGUAL_MODEL',
  head: 'FACTMEND_HEAD',
  wikipediaUrl: 'FACTMEND_WIKIPEDIA_URL',
  contact: 'FACTMEND_CONTACT',
  home: 'FACTMEND_HOME',
  cache: 'FACTMEND_CACHE',
} satisfies Partial<Record<keyof Settings, string>>;

export type ResolvedSettings = Settings & { home: string; cache: string };

/** Options come before the environment, and the environment before the defaults. */
export function resolveSettings(options: SettingsInput): ResolvedSettings {
  const fromEnvironment = Object.entries(VARIABLES).map(([name, variable]) => [
    name,
    process.env[variable] || undefined,
  ]);
  const given = [...fromEnvironment, ...Object.entries(options)].filter(([, value]) => value !== undefined);
  const settings = parseInput(settingsSchema, Object.fromEntries(given), 'settings');
  const usual = envPaths('factmend', { suffix: '' });
  return { ...settings, home: resolve(settings.home ?? usual.data), cache: resolve(settings.cache ?? usual.cache) };
}
