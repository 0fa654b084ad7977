import { EditorView } from '@codemirror/view';
import { fromDom } from 'hast-util-from-dom';
import { toMdast } from 'hast-util-to-mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';

const FORMATTING = 'h1, h2, h3, h4, h5, h6, li, table, a[href], b, strong, i, em';
const MARKDOWN = /\*\*\S|\]\(\S|^(?:#+ |```|\|)/m;

const lettersOf = (text: string) => text.replace(/\P{L}/gu, '');

/** Undefined where the plain text is as good, or where the two do not hold the same words. */
function convert(html: string, plain: string): string | undefined {
  if (!html || MARKDOWN.test(plain)) return undefined;
  // A parsed document runs and loads nothing.
  const { body } = new DOMParser().parseFromString(html, 'text/html');
  for (const hidden of body.querySelectorAll('style, script, img, svg')) hidden.remove();
  // Google Docs wraps everything in a <b> that is not bold, and marks what is with styles.
  for (const element of body.querySelectorAll<HTMLElement>('b[id^="docs-internal"], b[id^="docs-internal"] span')) {
    const { fontWeight, fontStyle } = element.style;
    const tag = fontWeight === '700' ? 'b' : fontStyle === 'italic' ? 'i' : 'span';
    const standIn = body.ownerDocument.createElement(tag);
    standIn.append(...element.childNodes);
    element.replaceWith(standIn);
  }
  if (!body.querySelector(FORMATTING) || lettersOf(body.textContent ?? '') !== lettersOf(plain)) return undefined;

  const tree = toMdast(fromDom(body), { nodeHandlers: { comment: () => {} } });
  const extensions = [gfmToMarkdown({ tablePipeAlign: false })];
  const markdown = toMarkdown(tree, { bullet: '-', emphasis: '_', resourceLink: true, extensions });
  // Word processors space their paragraphs with empty lines, and a few words pasted into a line keep their spaces.
  const tidy = markdown
    .replace(/^(?:\\|\u00a0)?$\n/gm, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return tidy.includes('\n') ? tidy : plain.replace(plain.trim(), () => tidy);
}

/** Headings, lists, tables, links and emphasis from a word processor or a web page arrive as Markdown. */
export const richPaste = EditorView.domEventHandlers({
  paste({ clipboardData }, view) {
    if (!clipboardData || view.state.readOnly) return false;
    const markdown = convert(clipboardData.getData('text/html'), clipboardData.getData('text/plain'));
    if (!markdown) return false;
    view.dispatch(view.state.replaceSelection(markdown), { userEvent: 'input.paste', scrollIntoView: true });
    return true;
  },
});
