import { z } from 'zod';
import { type ServerSettingsInput, serverSettingsSchema } from '../domain/server-settings.ts';
import { type SettingsInput, settingsSchema } from '../domain/settings.ts';

export type SettingName = keyof SettingsInput;
export type AnySettingName = SettingName | keyof ServerSettingsInput;

export const SETTING_NAMES = settingsSchema.keyof().options;
export const SERVER_SETTING_NAMES = serverSettingsSchema.keyof().options;

/** The library's and the server's, which share one file and one prefix in the environment. */
export const ALL_SETTINGS: Record<AnySettingName, z.ZodType> = {
  ...settingsSchema.shape,
  ...serverSettingsSchema.shape,
};

export const variableOf = (name: string) => `FACTMEND_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
export const flagOf = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** On a command line it would show in the list of processes, so it has no flag. */
export const isSecret = (name: string) => /(^k|K)eys?$|^databaseUrl$/.test(name);

export function describeSetting(name: AnySettingName) {
  return z.toJSONSchema(ALL_SETTINGS[name], { io: 'input' });
}

/** Gives the text of a flag or an environment variable the setting's type. Text that does not fit is left to the schema. */
export function parseSetting(name: AnySettingName, text: string): unknown {
  const { type } = describeSetting(name);
  if (type === 'array') return text.split(',').map((item) => item.trim());
  if (type === 'boolean') return z.stringbool().safeParse(text).data ?? text;
  const isNumber = (type === 'number' || type === 'integer') && text.trim() && !Number.isNaN(Number(text));
  return isNumber ? Number(text) : text;
}
