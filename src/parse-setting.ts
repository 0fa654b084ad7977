import { z } from 'zod';
import { type SettingsInput, settingsSchema } from '../domain/settings.ts';

export type SettingName = keyof SettingsInput;

export const SETTING_NAMES = settingsSchema.keyof().options;

export function describeSetting(name: SettingName) {
  return z.toJSONSchema(settingsSchema.shape[name], { io: 'input' });
}

/** Gives the text of a flag or an environment variable the setting's type. Text that does not fit is left to the schema. */
export function parseSetting(name: SettingName, text: string): unknown {
  const { type } = describeSetting(name);
  if (type === 'array') return text.split(',').map((item) => item.trim());
  if (type === 'boolean') return z.stringbool().safeParse(text).data ?? text;
  return (type === 'number' || type === 'integer') && text.trim() ? Number(text) : text;
}
