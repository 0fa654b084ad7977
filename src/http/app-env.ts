import type { Factmend } from '../create-factmend.ts';

export interface AppEnv {
  Variables: {
    /** The caller's own view of the library. Every route works through it; `settings.tenant` says whose it is. */
    factmend: Factmend;
  };
}
