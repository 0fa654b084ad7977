const DAY_MS = 86_400_000;

/** The day of an ISO date, or of one that names its month. 01/02/2024 is ambiguous, and a future day would always win. */
export function toDay(date = ''): string | undefined {
  const iso = /^\d{4}-\d\d-\d\d/.exec(date)?.[0];
  const named = /\b(?:\d{1,2} [a-z]{3,9}|[a-z]{3,9} \d{1,2},) \d{4}\b/i.exec(date)?.[0];
  const time = Date.parse(iso ?? (named ? `${named} UTC` : ''));
  return time > 0 && time < Date.now() + DAY_MS ? new Date(time).toISOString().slice(0, 10) : undefined;
}
