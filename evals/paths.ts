import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');
export const CLI = join(ROOT, 'dist/cli.js');
/** Models' outputs, kept so that a second run is quick. */
export const ENCODINGS = join(ROOT, '.cache/encodings');

/** Of the data that was written for this project. */
export const ownData = (...path: string[]) => join(ROOT, 'evals/data', ...path);
