// Only what we read, so that the build leaves out chrono's other languages.
export { de, en, es, fr, parse, ru, zh } from 'chrono-node';
