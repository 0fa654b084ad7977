import { resolve } from 'node:path';
import envPaths from 'env-paths';
import type { z } from 'zod';
import { FactmendError, parseInput } from '../domain/errors.ts';
import { type ServerSettings, type ServerSettingsInput, serverSettingsSchema } from '../domain/server-settings.ts';
import { type Settings, type SettingsInput, settingsSchema } from '../domain/settings.ts';
import { readConfigFile } from './configuration/read-config-file.ts';
import { readEnvironment } from './configuration/read-environment.ts';
import { ALL_SETTINGS, type AnySettingName, SERVER_SETTING_NAMES } from './parse-setting.ts';

export type ResolvedSettings = Settings & { home: string; cache: string };

export function resolveSettings(options: SettingsInput): ResolvedSettings {
  const settings = configure(settingsSchema, options, options.config);
  const usual = envPaths('factmend', { suffix: '' });
  return { ...settings, home: resolve(settings.home ?? usual.data), cache: resolve(settings.cache ?? usual.cache) };
}

/** `flags` may hold others than the server's. */
export function resolveServerSettings(flags: ServerSettingsInput & Pick<SettingsInput, 'config'>): ServerSettings {
  const options = Object.fromEntries(SERVER_SETTING_NAMES.map((name) => [name, flags[name]]));
  return configure(serverSettingsSchema, options, flags.config);
}

/**
 * Options come before the environment, that before the file, and the file before the defaults. Only a file that is
 * named is read: one that merely lay in the working folder could send text to a stranger's server.
 */
function configure<Schema extends z.ZodObject>(schema: Schema, options: object, config = process.env.FACTMEND_CONFIG) {
  const names = Object.keys(schema.shape) as AnySettingName[];
  const found = [...(config ? readConfigFile(config) : []), ...readEnvironment(names)];
  const causes = found.flatMap(({ name, value, place }) =>
    (ALL_SETTINGS[name as AnySettingName].safeParse(value).error?.issues ?? []).map(
      ({ path, message }) => `${[place, ...path].join('.')}: ${message}`,
    ),
  );
  if (causes.length) throw new FactmendError('invalid-input', `Invalid settings: ${causes.join('; ')}`);
  const given = [
    ...found.flatMap(({ name, value }) => (name in schema.shape ? [[name, value]] : [])),
    ...Object.entries(options).filter(([, value]) => value !== undefined),
  ];
  return parseInput(schema, Object.fromEntries(given), 'settings');
}
