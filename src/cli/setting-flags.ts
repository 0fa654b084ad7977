import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { type SettingsInput, settingsSchema } from '../../domain/settings.ts';

type Name = keyof SettingsInput;

const NAMES = settingsSchema.keyof().options;

/** Gives a command one flag for each setting. The library applies the defaults, after the environment. */
export function addSettingFlags(command: Command, names: Name[] = NAMES): void {
  for (const name of names) {
    if (command.options.some((option) => option.attributeName() === name)) continue;
    command.addOption(toOption(name).helpGroup('Settings:'));
  }
}

export function pickSettings(flags: SettingsInput): SettingsInput {
  return Object.fromEntries(NAMES.map((name) => [name, flags[name]]));
}

function toOption(name: Name): Option {
  const schema = settingsSchema.shape[name];
  const { type, description = '', default: usual, enum: choices } = z.toJSONSchema(schema, { io: 'input' });
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (type === 'boolean') {
    return new Option(`--${usual ? 'no-' : ''}${flag}`, `${description} Default: ${usual ? 'yes' : 'no'}.`);
  }
  const numeric = type === 'number' || type === 'integer';
  const placeholder = choices?.join('|') ?? (numeric ? 'number' : 'value');
  const help = usual === undefined ? description : `${description} Default: ${usual}`;
  return new Option(`--${flag} <${placeholder}>`, help).argParser((text) => {
    const value = type === 'array' ? text.split(',') : numeric && text.trim() ? Number(text) : text;
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw new InvalidArgumentError(parsed.error.issues.map((issue) => issue.message).join('; '));
    return parsed.data;
  });
}
