import type { Checker } from '../create-checker.ts';
import type { Factmend } from '../factmend.ts';

/** What the routes need that a Worker serves too. */
export interface CheckerEnv {
  Variables: { factmend: Checker };
}

export interface AppEnv {
  Variables: {
    /** The caller's own view of the library. Every route works through it; `settings.tenant` says whose it is. */
    factmend: Factmend;
    /** Whether a text holds a key of ours that the request came with. Such a text must not be passed on. */
    holdsKey(text: string): boolean;
    requestId?: string;
    /** The code of the error that the client was told of. */
    failure?: string;
  };
}
