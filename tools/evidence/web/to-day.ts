const DAY_MS = 86_400_000;

/** The day of a date that can be read only one way. 01/02/2024 is ambiguous, and a future day would always win. */
export function toDay(date = ''): string | undefined {
  const iso = /^\d{4}-\d\d-\d\d/.exec(date)?.[0] ?? fromNumbers(date);
  const named = /\b(?:\d{1,2} [a-z]{3,9}|[a-z]{3,9} \d{1,2},) \d{4}\b/i.exec(date)?.[0];
  const time = Date.parse(iso ?? (named ? `${named} UTC` : ''));
  return time > 0 && time < Date.now() + DAY_MS ? new Date(time).toISOString().slice(0, 10) : undefined;
}

/** As spreadsheets write one: 2024/01/31, 31.01.2024, 31/01/2024 or 1/31/2024. */
function fromNumbers(date: string): string | undefined {
  const [, a = '', mark, b = '', c = ''] = /^(\d{1,4})([./])(\d\d?)\2(\d{1,4})\b/.exec(date) ?? [];
  const toIso = (...parts: string[]) => parts.map((part) => part.padStart(2, '0')).join('-');
  if (a.length === 4) return toIso(a, b, c);
  if (c.length !== 4) return undefined;
  if (mark === '.' || Number(a) > 12 || Number(a) === Number(b)) return toIso(c, b, a);
  return Number(b) > 12 ? toIso(c, a, b) : undefined;
}
