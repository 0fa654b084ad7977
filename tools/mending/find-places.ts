import type { Range } from '../../domain/text.ts';

/** A place with its region, as in "New Haven, Connecticut". */
export interface Place extends Range {
  town: Range;
  region: Range;
}

const BEFORE = /(?:\b(?:in|at|of|to|from|near)|:) $/;
/** Not the verb of "Born in Orlow, Lunn studied law", nor the rest of "in Orlow, Holm and Vell". */
const AFTER = /^(?:[.;:)]|$|,(?! (?:and |or )?\p{Lu})|,? (?:in|on|at|to|for|from|since|with|where|and \p{Ll}+)\b)/u;

/** The pairs among a text's `names` that are one place. For English. */
export function findPlaces(text: string, names: Range[]): Place[] {
  return names.flatMap((town, at) => {
    const region = names[at + 1];
    if (!region || text.slice(town.end, region.start) !== ', ') return [];
    const isPlace = BEFORE.test(text.slice(0, town.start).slice(-8)) && AFTER.test(text.slice(region.end));
    return isPlace ? [{ start: town.start, end: region.end, town, region }] : [];
  });
}
