import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { parseInput } from '../domain/errors.ts';
import { type Settings, type SettingsInput, settingsSchema } from '../domain/settings.ts';
import { parseSetting, SETTING_NAMES } from './parse-setting.ts';

export type ResolvedSettings = Settings & { home: string; cache: string };

/** Options come before the environment, and the environment before the defaults. */
export function resolveSettings(options: SettingsInput): ResolvedSettings {
  const fromEnvironment = SETTING_NAMES.map((name) => {
    const text = process.env[`FACTMEND_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`];
    return [name, text ? parseSetting(name, text) : undefined];
  });
  const given = [...fromEnvironment, ...Object.entries(options)].filter(([, value]) => value !== undefined);
  const settings = parseInput(settingsSchema, Object.fromEntries(given), 'settings');
  const usual = envPaths('factmend', { suffix: '' });
  return { ...settings, home: resolve(settings.home ?? usual.data), cache: resolve(settings.cache ?? usual.cache) };
}
