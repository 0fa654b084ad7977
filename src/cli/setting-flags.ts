import { type Command, InvalidArgumentError, Option } from 'commander';
import { type SettingsInput, settingsSchema } from '../../domain/settings.ts';
import { describeSetting, parseSetting, SETTING_NAMES, type SettingName } from '../parse-setting.ts';

/** A key on a command line would show in the list of processes, so it is read from the environment only. */
const NAMES = SETTING_NAMES.filter((name) => !/Key$|^databaseUrl$/.test(name));

/** Gives a command one flag for each setting. The library applies the defaults, after the environment. */
export function addSettingFlags(command: Command, names: SettingName[] = NAMES): void {
  for (const name of names) {
    if (command.options.some((option) => option.attributeName() === name)) continue;
    command.addOption(toOption(name).helpGroup('Settings:'));
    // Commander gives a --no-… flag a default, which would hide the environment's value.
    command.setOptionValue(name, undefined);
  }
}

export function pickSettings(flags: SettingsInput): SettingsInput {
  return Object.fromEntries(NAMES.map((name) => [name, flags[name]]));
}

function toOption(name: SettingName): Option {
  const schema = settingsSchema.shape[name];
  const { type, description = '', default: usual, enum: choices } = describeSetting(name);
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (type === 'boolean') {
    return new Option(`--${usual ? 'no-' : ''}${flag}`, `${description} Default: ${usual ? 'yes' : 'no'}.`);
  }
  const numeric = type === 'number' || type === 'integer';
  const placeholder = choices?.join('|') ?? (numeric ? 'number' : 'value');
  const help = usual === undefined ? description : `${description} Default: ${usual}`;
  return new Option(`--${flag} <${placeholder}>`, help).argParser((text) => {
    const parsed = schema.safeParse(parseSetting(name, text));
    if (!parsed.success) throw new InvalidArgumentError(parsed.error.issues.map((issue) => issue.message).join('; '));
    return parsed.data;
  });
}
