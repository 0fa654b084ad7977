import { afterAll } from 'vitest';
import { createFactmend, type FactmendOptions, type Report } from '../../src/index.ts';
import { scratchHome } from './chat.ts';

/** The real library with the real model, closed after the file's tests. It searches outside only when told to. */
export function openChecker(options: FactmendOptions = {}) {
  const factmend = createFactmend({ resultCache: false, fetchCache: false, evidence: [], threads: 1, ...options });
  afterAll(() => factmend.close());
  return factmend;
}

/** For tests of verdicts and edits alone: no sentence is judged twice, and none is screened. */
export const quickSettings = () => ({ home: scratchHome(), resultCache: true, manipulation: false });

export const verdictsOf = ({ claims }: Report) => claims.map(({ verdict }) => verdict);
export const suspectsOf = ({ claims }: Report) => claims.flatMap(({ suspects }) => suspects.map(({ text }) => text));
