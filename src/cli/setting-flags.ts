import { type Command, InvalidArgumentError, Option } from 'commander';
import type { SettingsInput } from '../../domain/settings.ts';
import {
  ALL_SETTINGS,
  type AnySettingName,
  describeSetting,
  flagOf,
  isSecret,
  parseSetting,
  SERVER_SETTING_NAMES,
  SETTING_NAMES,
} from '../parse-setting.ts';

const NAMES = SETTING_NAMES.filter((name) => !isSecret(name));

/** Gives a command one flag for each setting. The library applies the defaults, after the environment and the file. */
export function addSettingFlags(command: Command, which: AnySettingName[] | 'server' = NAMES): void {
  const names = which === 'server' ? [...SERVER_SETTING_NAMES, ...NAMES] : which;
  for (const name of ['config' as const, ...names]) {
    if (isSecret(name) || command.options.some((option) => option.attributeName() === name)) continue;
    command.addOption(toOption(name).helpGroup('Settings:'));
    // Commander gives a --no-… flag a default, which would hide the environment's value.
    command.setOptionValue(name, undefined);
  }
}

export function pickSettings(flags: SettingsInput): SettingsInput {
  return Object.fromEntries(NAMES.map((name) => [name, flags[name]]));
}

function toOption(name: AnySettingName): Option {
  const schema = ALL_SETTINGS[name];
  const { type, description = '', default: usual, enum: choices } = describeSetting(name);
  const flag = flagOf(name);
  if (type === 'boolean') {
    return new Option(`--${usual ? 'no-' : ''}${flag}`, `${description} Default: ${usual ? 'yes' : 'no'}.`);
  }
  const numeric = type === 'number' || type === 'integer';
  const placeholder = choices?.join('|') ?? (numeric ? 'number' : 'value');
  const help = usual === undefined ? description : `${description} Default: ${usual}`;
  return new Option(`--${flag} <${placeholder}>`, help).argParser((text, earlier: unknown) => {
    const parsed = schema.safeParse(parseSetting(name, text));
    if (!parsed.success) throw new InvalidArgumentError(parsed.error.issues.map((issue) => issue.message).join('; '));
    return Array.isArray(earlier) ? earlier.concat(parsed.data) : parsed.data;
  });
}
