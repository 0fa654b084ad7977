import { join } from 'node:path';
import { readRecords } from './read-records.ts';

export interface Page {
  title: string;
  text: string;
  aliases?: string[];
}

/** What a set without sources is checked against. */
export interface CorpusRecipe {
  name: string;
  load(data: string): Page[];
}

export const LEADS: CorpusRecipe = {
  name: 'leads',
  load: (data) => readRecords<Page>(join(data, 'wikipedia', 'leads-2017.jsonl')),
};

/** A set's own pages hold little but evidence, so they are hidden among the leads. */
export function amongLeads(name: string, load: CorpusRecipe['load']): CorpusRecipe {
  return { name, load: (data) => [...LEADS.load(data), ...load(data)] };
}
