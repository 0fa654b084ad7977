const ITEM = /^(?:[-•◦▪●*]|\d{1,3}[.)])\s/;
/** A line this much shorter than a full one was ended on purpose. */
const SHORT = 0.8;

/** Joins the lines of a PDF into paragraphs, which the file does not mark. */
export function reflow(text: string): string {
  const lines = text.split('\n').map((line) => line.trim());
  const lengths = lines.map(({ length }) => length).sort((a, b) => a - b);
  const full = lengths[Math.floor(0.75 * lengths.length)] ?? 0;
  return lines
    .map((line, at) => {
      const next = lines[at + 1] ?? '';
      if (!line) return '';
      if (ITEM.test(next)) return `${line}\n`;
      const ends = !next || (line.length < SHORT * full && !/^\p{Ll}/u.test(next) && !line.endsWith(','));
      return line + (ends ? '\n\n' : ' ');
    })
    .join('')
    .trimEnd();
}
