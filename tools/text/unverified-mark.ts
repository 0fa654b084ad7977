const MARKS: Record<string, string> & { en: string } = {
  en: '[unverified]',
  ru: '[не подтверждено]',
  zh: '[未经核实]',
  de: '[unbelegt]',
  fr: '[non vérifié]',
  es: '[sin verificar]',
};

/** A pattern for the mark in any language. */
export const UNVERIFIED = `\\[(?:${Object.values(MARKS)
  .map((mark) => mark.slice(1, -1))
  .join('|')})\\]`;

/** What stands after a sentence that the evidence does not support. */
export function unverifiedMark(language: string): string {
  return MARKS[language] ?? MARKS.en;
}
