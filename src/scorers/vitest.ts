import { expect } from 'vitest';
import { type GradeOptions, grade } from './grade.ts';

export type { GradeOptions };

declare module 'vitest' {
  // biome-ignore lint/suspicious/noExplicitAny: the parameter must be written as vitest writes it.
  interface Matchers<T = any> {
    /** Await it. An answer that could not be checked fails the test, with or without `.not`. */
    toBeGrounded(options: GradeOptions): Promise<void>;
  }
}

expect.extend({
  async toBeGrounded(output: unknown, options: GradeOptions = {}) {
    const { pass, reason } = await grade({ output }, options, 'Pass the matcher `{ sources }`.');
    return { pass, message: () => `expected the answer ${pass ? 'not ' : ''}to be grounded\n${reason}` };
  },
});
