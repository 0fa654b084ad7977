const ADVICE = {
  vector: 'Install pgvector, and run CREATE EXTENSION vector as a superuser.',
  rights: 'The user in FACTMEND_DATABASE_URL must be allowed to create schemas in it.',
  disk: 'Free some disk space there; what it held is safe.',
  other: 'Check that it is running, and that FACTMEND_DATABASE_URL is right.',
};
const PLACE_AND_CAUSE = new RegExp(
  `the database at (?:\\S{0,500}: .{0,1000}?(?=\\. (?:${Object.values(ADVICE).join('|')}))|\\S{0,500}(?= has format))`,
  'gs',
);

export function adviceFor(code: string, said: string): string {
  if (/extension "vector"/.test(said)) return ADVICE.vector;
  if (code === '42501') return ADVICE.rights;
  return code === '53100' ? ADVICE.disk : ADVICE.other;
}

/** A text without the database's host and name, nor the driver's words, which may name them or the user. */
export function withoutDatabase(text: string): string {
  return text.replace(PLACE_AND_CAUSE, 'the database');
}
