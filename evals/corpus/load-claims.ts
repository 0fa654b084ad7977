import { join } from 'node:path';
import { readRecords } from '../sets/read-records.ts';

export interface PageClaim {
  statement: string;
  /** Any of these settles it. */
  pages: string[];
}

interface Row {
  claim: string;
  evidence: [annotation: number, evidence: number, page: string | null, line: number | null][][];
}

const ESCAPES: Record<string, string> = { _: ' ', '-LRB-': '(', '-RRB-': ')', '-COLON-': ':' };

/** FEVER's claims that one of these pages settles alone. */
export function loadClaims(data: string, titles: Set<string>): PageClaim[] {
  const toTitle = (page: string | null) =>
    (page ?? '').replace(/_|-[A-Z]+-/g, (code) => ESCAPES[code] ?? code).normalize();
  return readRecords<Row>(join(data, 'fever', 'paper_dev.jsonl')).flatMap(({ claim, evidence }) => {
    const sets = evidence.map((set) => [...new Set(set.map(([, , page]) => toTitle(page)))]);
    const pages = sets.flatMap((set) => (set.length === 1 ? set : [])).filter((page) => titles.has(page));
    return pages.length ? { statement: claim, pages } : [];
  });
}
