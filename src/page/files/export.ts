import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import type { Replacement } from '../../../domain/text.ts';
import { applyEdits } from '../../../tools/text/edits.ts';
import { overlaps } from '../../../tools/text/ranges.ts';
import { doc, review } from '../editor/editor.ts';
import { inOrder, settledFindings } from '../review/review.ts';
import { changesOf, safeSuggestions } from '../review/suggestions.ts';
import { draft, title } from '../state/draft.ts';
import { citations } from './cite.ts';
import { trackChanges } from './track-changes.ts';

export interface ExportOptions {
  cite: boolean;
  /** Only for a DOCX file, where they are suggestions still. */
  suggest?: boolean;
}

const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
/** No one wraps text by hand at a greater width, so a break after such a line was meant. */
const WIDEST_WRAP = 120;

function resultOf({ cite, suggest }: ExportOptions): string {
  const text = doc.value.toString();
  const changes: Replacement[] = suggest ? changesOf(safeSuggestions(review.value)) : [];
  const marks = cite ? citations(text, settledFindings(review.value)) : [];
  const free = marks.filter((mark) => !changes.some((change) => overlaps(change, mark)));
  return applyEdits(text, inOrder([...changes, ...free]));
}

/** Markup in the draft comes out as text. */
function toHtml(markdown: string): string {
  const html = micromark(markdown, { extensions: [gfm({ singleTilde: false })], htmlExtensions: [gfmHtml()] });
  return html.replace(/<p>.*?<\/p>/gs, (paragraph) =>
    paragraph.split('\n').some(({ length }) => length > WIDEST_WRAP)
      ? paragraph.replace(/(?<!<br \/>)\n/g, '<br />\n')
      : paragraph,
  );
}

/** As Markdown for a plain editor, and formatted for a rich one. */
export async function copyResult(options: ExportOptions): Promise<void> {
  if (!navigator.clipboard) throw new Error('A page can copy only on localhost or over HTTPS. Download it instead.');
  const text = resultOf(options);
  const forms = Object.entries({ 'text/plain': text, 'text/html': toHtml(text) });
  const blobs = forms.map(([type, content]) => [type, new Blob([content], { type })]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}

export function nameOfResult(): string {
  const { file } = draft.value;
  const extension = /\.(?:docx|txt|md|markdown)$/i.exec(file?.name ?? '')?.[0] ?? '.md';
  const stem = file ? file.name.replace(/\.\w+$/, '') : title.value.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
  return `${stem || 'draft'} (checked)${extension}`;
}

export function downloadResult(options: ExportOptions): void {
  const { docx, hasBom, hasCrlf } = draft.value.file ?? {};
  const text = resultOf(options);
  const blob = docx
    ? new Blob([trackChanges(docx, text)], { type: DOCX })
    : new Blob([hasBom ? '\ufeff' : '', hasCrlf ? text.replaceAll('\n', '\r\n') : text], { type: 'text/markdown' });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: nameOfResult() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
