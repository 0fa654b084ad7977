import type { Passage } from '../domain/evidence.ts';
import type { Evidence } from '../domain/report.ts';

/** A passage as a report shows it. Of a private source, only the id. */
export function quote({ origin, quote }: Passage, stance: Evidence['stance']): Evidence {
  const { id, title, url, date } = origin;
  if (origin.private) return { source: { id }, quote: '', stance };
  return { source: { id, ...(title && { title }), ...(url && { url }), ...(date && { date }) }, quote, stance };
}
