import { decodeStream } from './decode.ts';
import { type Entry, unreadable } from './entry.ts';
import { createMarkupParser } from './markup-parser.ts';

const FIELDS = new Set(['base', 'title', 'ns', 'model', 'text']);
/** MediaWiki's own limit is 2 MiB. */
const MAX_PAGE = 5_000_000;
const TO_SECTION = /^[^[]*\[\[[^\]#]*#/;

/** Streams the articles and redirects of a MediaWiki export. Of several revisions, the last counts. */
export async function* readDump(chunks: AsyncIterable<Buffer>): AsyncGenerator<Entry> {
  const ready: Entry[] = [];
  let root: string | undefined;
  let ended = false;
  let base = '';
  let page: Record<string, string> = {};
  let field: string | undefined;

  const parser = createMarkupParser(
    {
      onopentag(name, attributes) {
        root ??= name;
        field = FIELDS.has(name) ? name : undefined;
        if (field) page[field] = '';
        if (name === 'page') page = {};
        if (name === 'redirect') page.redirect = attributes.title ?? '';
      },
      ontext(text) {
        if (field) page[field] += text;
      },
      onclosetag(name) {
        field = undefined;
        if (name === 'base') base = page.base ?? '';
        if (name === 'page' && page.ns === '0') ready.push(...toEntries(page, base));
        if (name === 'mediawiki') ended = true;
      },
    },
    { xmlMode: true },
  );

  // The parser is never ended: it would close the tags of a page that was cut short.
  for await (const text of decodeStream(chunks)) {
    parser.write(text);
    if (root !== undefined && root !== 'mediawiki') break;
    yield* ready.splice(0);
  }
  if (root !== 'mediawiki') yield { kind: 'skipped', reason: 'XML, but not a MediaWiki dump.' };
  else if (!ended) throw unreadable('The dump is cut short. Download it again.');
}

function toEntries(
  { title = '', text = '', model = 'wikitext', redirect }: Record<string, string>,
  base: string,
): Entry[] {
  if (redirect) return [{ kind: 'redirect', title, target: redirect, toSection: TO_SECTION.test(text) }];
  if (model !== 'wikitext') return [];
  if (text.length > MAX_PAGE) return [{ kind: 'failed', reason: `The page "${title}" is over ${MAX_PAGE / 1e6} MB.` }];
  // XML asks this of a parser, and this one does not do it.
  const wikitext = text.replace(/\r\n?/g, '\n');
  return [
    { kind: 'document', markup: 'wikitext', title, text: wikitext, place: `#${title}`, url: addressOf(title, base) },
  ];
}

/** `base` is the address of the main page: "…/wiki/Main_Page" or "…/index.php?title=Main_Page". */
function addressOf(title: string, base: string): string | undefined {
  const [prefix] = /^https?:.*?(?:[?&]title=|\/wiki\/|\/index\.php\/)|^https?:.*\//.exec(base) ?? [];
  return prefix && prefix + encodeURIComponent(title.replaceAll(' ', '_')).replace(/%2F|%3A|%2C/g, decodeURIComponent);
}
