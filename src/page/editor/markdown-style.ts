import { defineLanguageFacet, Language, syntaxTree } from '@codemirror/language';
import type { Range } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import { parser, Strikethrough, Table } from '@lezer/markdown';

const markdown = new Language(defineLanguageFacet(), parser.configure([Table, Strikethrough]));

const INLINE: Record<string, string> = {
  StrongEmphasis: 'md-strong',
  Emphasis: 'md-emphasis',
  Strikethrough: 'md-strike',
  InlineCode: 'md-code',
};
const LINES: Record<string, string> = { FencedCode: 'md-fence', Blockquote: 'md-quote' };
const SYNTAX = /^(?:Header|Emphasis|Strikethrough|Quote)Mark$/;

/** The draft stays Markdown, character for character. Its syntax is only hidden, and shows where the cursor is. */
function decorate({ state, visibleRanges, hasFocus }: EditorView) {
  const { doc, selection } = state;
  const inner: Range<Decoration>[] = [];
  const cells: Range<Decoration>[] = [];
  const isEdited = ({ from, to }: { from: number; to: number }) =>
    hasFocus && !state.readOnly && from <= selection.main.head && selection.main.head <= to;
  const mark = (name: string, from: number, to: number, list = inner) =>
    from < to && list.push(Decoration.mark({ class: name }).range(from, to));
  const hide = (from: number, to: number) =>
    to <= doc.lineAt(from).to && inner.push(Decoration.replace({}).range(from, to));
  const styleLines = (name: string, from: number, to = from) => {
    for (let at = from; at <= to; at = doc.lineAt(at).to + 1)
      inner.push(Decoration.line({ class: name }).range(doc.lineAt(at).from));
  };

  syntaxTree(state).iterate({
    from: visibleRanges[0]?.from ?? 0,
    to: visibleRanges.at(-1)?.to ?? 0,
    enter({ name, from, to, node }) {
      const parent = node.parent ?? node;
      const level = /Heading(\d)$/.exec(name)?.[1];
      if (level) styleLines(`md-heading md-h${level}`, from);
      if (INLINE[name]) mark(INLINE[name], from, to);
      if (LINES[name]) styleLines(LINES[name], from, to);

      if (SYNTAX.test(name) || (name === 'CodeMark' && parent.name === 'InlineCode')) {
        const gap = /^(?:Header|Quote)/.test(name) && doc.sliceString(to, to + 1) === ' ' ? 1 : 0;
        if (isEdited(parent)) mark('md-syntax', from, to);
        else hide(from, to + gap);
      } else if (name === 'Escape' && !isEdited(node)) {
        hide(from, from + 1);
      } else if (name === 'ListMark') {
        styleLines('md-item', from);
        mark(parent.parent?.name === 'BulletList' ? 'md-bullet' : 'md-number', from, to);
      } else if (name === 'Link' && node.getChild('URL')) {
        const close = node.getChildren('LinkMark')[1]?.from ?? to;
        mark('md-link', from + 1, close);
        if (isEdited(node)) mark('md-syntax', close, to);
        else for (const [start, end] of [[from, from + 1] as const, [close, to] as const]) hide(start, end);
      } else if (name === 'TableHeader' || name === 'TableRow') {
        styleLines(`md-row ${name === 'TableHeader' ? 'md-header' : ''} ${isEdited(node) ? 'md-edited' : ''}`, from);
        let at = from;
        for (const pipe of node.getChildren('TableDelimiter')) {
          mark('md-cell', at, pipe.from, cells);
          mark('md-pipe', pipe.from, pipe.to, cells);
          at = pipe.to;
        }
        if (doc.sliceString(at, to).trim()) mark('md-cell', at, to, cells);
      } else if (name === 'TableDelimiter' && parent.name === 'Table') {
        styleLines(isEdited(node) ? 'md-syntax' : 'md-rule', from);
      }
    },
  });
  return { inner: Decoration.set(inner, true), cells: Decoration.set(cells, true) };
}

const styler = ViewPlugin.define(
  (view) => ({
    ...decorate(view),
    update({ view }: ViewUpdate) {
      Object.assign(this, decorate(view));
    },
  }),
  {
    decorations: ({ inner }) => inner,
    // A cell must stay one element, whatever is marked in it.
    provide: (plugin) =>
      EditorView.outerDecorations.of((view): DecorationSet => view.plugin(plugin)?.cells ?? Decoration.none),
  },
);

export const markdownStyle = [markdown, styler];
