import type { SettingsInput } from '../../domain/settings.ts';
import type { Factmend } from '../../src/index.ts';
import type { Split } from './sets.ts';

export type EvalFlags = SettingsInput & {
  data: string;
  split: Split;
  limit?: number;
  minutes: number;
  out?: string;
  verbose?: boolean;
};

/** A set whose data has been read and found fit, so that no slip shows only after an hour of other sets. */
export type Job = (factmend: Factmend) => Promise<{ text: string; saved: object }>;
