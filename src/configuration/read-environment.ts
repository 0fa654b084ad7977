import { FactmendError } from '../../domain/errors.ts';
import { ALL_SETTINGS, type AnySettingName, parseSetting, variableOf } from '../parse-setting.ts';
import { type GivenSetting, meantName } from './given-setting.ts';

const KNOWN = [...Object.keys(ALL_SETTINGS).map(variableOf), 'FACTMEND_DEBUG'];

/** Kubernetes tells every pod of a service named factmend, with variables such as FACTMEND_PORT=tcp://10.0.0.1:80. */
const isServiceLink = (variable: string, text: string) =>
  /_SERVICE_(HOST|PORT)|_PORT_\d+_/.test(variable) || (variable.endsWith('_PORT') && /^(tcp|udp):/.test(text));

function textOf(variable: string): string | undefined {
  const text = process.env[variable];
  return text && !isServiceLink(variable, text) ? text : undefined;
}

/** The variables with our prefix that set nothing. They may be a user's own, such as FACTMEND_URL for a client. */
export function unknownVariables(): string[] {
  return Object.keys(process.env).filter((name) => /^FACTMEND_/.test(name) && !KNOWN.includes(name) && textOf(name));
}

/** An empty variable counts as unset. A misspelt one is refused, since the default that it leaves may send text away. */
export function readEnvironment(names: AnySettingName[]): GivenSetting[] {
  for (const variable of unknownVariables()) {
    const meant = meantName(variable, KNOWN);
    // A client's FACTMEND_API_KEY is like a setting of the server's, which is nothing to a check.
    if (!names.some((name) => variableOf(name) === meant)) continue;
    throw new FactmendError('invalid-input', `Unknown variable ${variable}. Did you mean ${meant}?`);
  }
  return names.flatMap((name) =>
    // Hosting platforms name the port so.
    [...(name === 'port' ? ['PORT'] : []), variableOf(name)].flatMap((place) => {
      const text = textOf(place);
      return text ? { name, value: parseSetting(name, text), place } : [];
    }),
  );
}
