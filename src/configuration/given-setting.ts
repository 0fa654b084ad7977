import { distance } from 'fastest-levenshtein';

/** A value that is not yet validated, and where to find it, in the words of a message. */
export interface GivenSetting {
  name: string;
  value: unknown;
  place: string;
}

/** The name that `given` is a slip of the hand away from. */
export function meantName(given: string, names: string[]): string | undefined {
  const bare = (name: string) => name.toLowerCase().replace(/^factmend_|[-_]/g, '');
  const slips = (name: string) => distance(bare(given), bare(name));
  return names.filter((name) => slips(name) <= bare(name).length / 3).sort((a, b) => slips(a) - slips(b))[0];
}
