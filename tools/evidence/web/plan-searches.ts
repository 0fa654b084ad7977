import type { Clues } from '../wikipedia/read-clues.ts';

const MAX_WORDS = 12;

/**
 * The searches for a claim, in the order to try them. The page that refutes a wrong number or name lacks it, so no
 * search has a number, the first has only the subject's name, and the last lacks that one.
 */
export function planSearches({ subjects, proper, names, keywords, questionKeywords }: Clues): string[] {
  const [subject = '', second = ''] = subjects.flatMap((spellings) =>
    spellings.filter((spelling) => proper.has(spelling)).slice(0, 1),
  );
  const others = names.filter((name) => name !== subject).slice(0, 2);
  const terms = [...new Set([...keywords.slice(0, 3), ...questionKeywords])].slice(0, 4);
  const searches = [
    [subject, ...terms],
    [subject, ...(others.length > 0 ? others : [second]), ...terms.slice(0, 2)],
    others.length > 0 ? [...others, ...terms] : [],
  ];
  return [...new Set(searches.map(toPlain))].filter(Boolean);
}

/** No such word is syntax, to SearXNG (`!bang`, `:lang`, `<3`) or to an engine behind it (`site:`, `-word`, `OR`). */
function toPlain(phrases: string[]): string {
  const text = phrases.join(' ').toLowerCase();
  return [...new Set(text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}&+']*/gu))].slice(0, MAX_WORDS).join(' ');
}
