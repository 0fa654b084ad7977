import { createMarkupParser } from './markup-parser.ts';

const NOT_CONTENT = new Set('title script style noscript template svg nav'.split(' '));

/** A page without its menus and code, and the names that it gives itself. The rest is kept exactly. */
export function readHtml(html: string): { text: string; names: string[] } {
  const kept: string[] = [];
  const names = new Map<string, string>();
  let naming: string | undefined;
  let from = 0;
  /** How many elements are open in the part that is being left out. */
  let depth = 0;

  const parser = createMarkupParser({
    onopentag(name, { role }) {
      if ((name === 'title' || name === 'h1') && depth === 0 && !names.has(name)) naming = name;
      if (depth > 0) depth++;
      else if (NOT_CONTENT.has(name) || role === 'navigation') {
        kept.push(html.slice(from, parser.range().start));
        depth = 1;
      }
    },
    ontext(text) {
      if (naming) names.set(naming, (names.get(naming) ?? '') + text);
    },
    onclosetag(name) {
      if (name === naming) naming = undefined;
      if (depth > 0 && --depth === 0) from = parser.range().end;
    },
  });
  parser.write(html);
  parser.end();
  return {
    // The tag marks it as HTML for whoever splits it, and makes its line breaks spaces.
    text: `<div>${kept.join(' ')} ${html.slice(from)}</div>`,
    names: ['title', 'h1'].flatMap((tag) => names.get(tag)?.replace(/\s+/g, ' ').trim() || []),
  };
}
