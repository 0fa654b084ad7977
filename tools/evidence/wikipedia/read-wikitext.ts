import { decodeHTMLStrict } from 'entities/decode';
import { keyToWords } from '../passages/key-to-words.ts';

/** Sections that point elsewhere, in the languages that factmend reads. */
const NAVIGATION = new Set(
  `see also|references|notes|footnotes|citations|sources|bibliography|further reading|external links|works cited|
  siehe auch|literatur|weblinks|einzelnachweise|anmerkungen|voir aussi|notes et références|références|bibliographie|
  liens externes|articles connexes|véase también|referencias|notas|bibliografía|enlaces externos|см. также|примечания|
  литература|ссылки|参见|參見|参考文献|參考文獻|参考资料|參考資料|外部链接|外部連結`.split(/\|\s*/),
);
/** Infobox fields and values that only lay the box out. */
const LAYOUT_KEY = /\b(?:image|img|logo|caption|alt|map|pushpin|signature|width|link|ref|footnotes?|style|module)\d*\b/;
const FILE = /\[\[|\.(?:svg|png|jpe?g|gif|ogg|webm|tiff?)\b|^\d+ ?px$/i;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

type Fields = Record<string, string>;
/** The parser's own types give these as `object`. */
interface Section {
  title(): string;
  depth(): number;
  paragraphs(): { sentences(): { text(): string }[]; lists(): { lines(): { text(): string }[] }[] }[];
  infoboxes(): { keyValue(): Fields }[];
  tables(): { keyValue(): Fields[] }[];
}

/** A page as plain text with its headings, lists, infoboxes and tables; empty for a disambiguation page. */
export async function readWikitext(wikitext: string, title: string): Promise<string> {
  const { default: parse } = await import('wtf_wikipedia');
  const page = parse(protect(wikitext), { title });
  if (page.isRedirect() || page.isDisambiguation()) return '';
  const blocks: string[] = [];
  let skippedDepth = Number.POSITIVE_INFINITY;
  for (const section of page.sections() as unknown as Section[]) {
    if (section.depth() > skippedDepth) continue;
    skippedDepth = NAVIGATION.has(section.title().toLowerCase()) ? section.depth() : Number.POSITIVE_INFINITY;
    const body = section.depth() === skippedDepth ? '' : readSection(section).filter(Boolean).join('\n\n');
    if (body) blocks.push(section.title() ? `== ${section.title()} ==\n${body}` : body);
  }
  return decodeHTMLStrict(blocks.join('\n\n'));
}

/** Rewrites what the parser would garble: 10<sup>6</sup> into 106, "a < b, c > d" into "a d", and "。" into ".". */
function protect(wikitext: string): string {
  const raise = (power: string) => power.replace(/./g, (digit) => SUPERSCRIPTS[Number(digit)] ?? '⁻');
  return wikitext
    .replace(/[^\S\n]{20,}/g, ' ')
    .replace(/<sup>([-−]?\d{1,3})<\/sup>/g, (_, power: string) => raise(power))
    .replace(/(\{\{val\|[^{}|]{1,40})((?:\|[^{}|]{1,40}){0,3}?)\|e=([-−]?\d{1,3})/gi, (_, value, rest, power) => {
      return `${value}×10${raise(power)}${rest}`;
    })
    .replace(/<(?![a-z/!])/gi, '&lt;')
    .replaceAll('。', '&#x3002;');
}

function readSection(section: Section): string[] {
  const paragraphs = section.paragraphs().flatMap((paragraph) => [
    paragraph
      .sentences()
      .map((sentence) => sentence.text())
      .join(' '),
    paragraph
      .lists()
      .flatMap((list) => list.lines().map((line) => `- ${line.text()}`))
      .join('\n'),
  ]);
  const infoboxes = section.infoboxes().map((infobox) =>
    Object.entries(infobox.keyValue())
      .map(([key, value]) => [keyToWords(key), value] as const)
      .filter(([key, value]) => value.trim() && !LAYOUT_KEY.test(key) && !FILE.test(value))
      .map(([key, value]) => `${key}: ${toLine(value)}`)
      .join('\n'),
  );
  return [...paragraphs, ...infoboxes, ...section.tables().map((table) => toTable(table.keyValue()))];
}

function toTable(rows: Fields[]): string {
  const keys = [...new Set(rows.flatMap(Object.keys))];
  const toRow = (cells: string[]) => `| ${cells.map((cell) => toLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  // The parser calls a column without a header "col1".
  const header = toRow(keys.map((key) => key.replace(/^col\d+$/, '')));
  return rows.length
    ? [header, '|---|', ...rows.map((row) => toRow(keys.map((key) => row[key] ?? '')))].join('\n')
    : '';
}

function toLine(value: string): string {
  return value
    .split('\n')
    .map((line) => line.replace(/^\s*\*/, '').trim())
    .filter(Boolean)
    .join(', ');
}
