import type { Replacement } from '../../../domain/text.ts';
import { attributeOf, childrenOf, collect, find, textOfRun } from './docx-package.ts';

const XML = 'http://www.w3.org/XML/1998/namespace';
const NOT_XML = /[^\t\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const putAfter = (anchor: Node, node: Node) => anchor.parentNode?.insertBefore(node, anchor.nextSibling);

/** Makes tracked changes in a document's body. */
export function createWriter(body: Element) {
  const { namespaceURI, prefix, ownerDocument } = body;
  const qualify = (name: string) => `${prefix ?? 'w'}:${name}`;
  const date = new Date().toISOString().replace(/\.\d+/, '');
  const used = Array.from(body.getElementsByTagName('*'), (element) => Number(attributeOf(element, 'id')) || 0);
  // Above those in the other parts too, such as the notes.
  let lastId = used.reduce((a, b) => Math.max(a, b), 0) + 100_000;

  function create(name: string, ...children: (Node | undefined)[]): Element {
    const element = ownerDocument.createElementNS(namespaceURI, qualify(name));
    for (const child of children) if (child) element.appendChild(child);
    return element;
  }
  function withNewId(element: Element): Element {
    element.setAttributeNS(namespaceURI, qualify('id'), String(++lastId));
    return element;
  }
  function revision(name: 'ins' | 'del', run?: Element): Element {
    const element = withNewId(create(name, run));
    element.setAttributeNS(namespaceURI, qualify('author'), 'factmend');
    element.setAttributeNS(namespaceURI, qualify('date'), date);
    return element;
  }
  function textElement(name: 't' | 'delText', text: string): Element {
    const element = create(name, ownerDocument.createTextNode(text.replace(NOT_XML, '')));
    element.setAttributeNS(XML, 'xml:space', 'preserve');
    return element;
  }
  const runLike = (model: Element | undefined, piece: Element) =>
    create('r', find(model, 'rPr')?.cloneNode(true), piece);

  /** The paragraph's runs that have text, each with one piece, and none reaching across one of the `cuts`. */
  function cutRuns(paragraph: Element, cuts: number[]) {
    let at = 0;
    const placed: { run: Element; start: number; end: number }[] = [];
    for (const whole of collect(paragraph, 'r')) {
      for (const piece of childrenOf(whole).filter(({ localName }) => localName !== 'rPr')) {
        const text = piece.localName === 't' ? (piece.textContent ?? '') : '';
        const inside = [...new Set(cuts)].map((cut) => cut - at).filter((cut) => cut > 0 && cut < text.length);
        const parts = [0, ...inside].map((start, index) => textElement('t', text.slice(start, inside[index])));
        for (const part of inside.length ? parts : [piece]) {
          const run = runLike(whole, part);
          whole.parentNode?.insertBefore(run, whole);
          const start = at;
          at += textOfRun(run).length;
          if (at > start) placed.push({ run, start, end: at });
        }
      }
      whole.parentNode?.removeChild(whole);
    }
    return placed;
  }

  /** An insertion cannot stand inside someone else's, which is split round it. */
  function insertAfter(anchor: Element, insertion: Element): void {
    const parent = anchor.parentNode as Element;
    if (!/^(?:ins|moveTo)$/.test(parent.localName)) return void putAfter(anchor, insertion);
    const rest = withNewId(parent.cloneNode(false) as Element);
    while (anchor.nextSibling) rest.appendChild(anchor.nextSibling);
    if (rest.firstChild) putAfter(parent, rest);
    putAfter(parent, insertion);
  }

  function replace(paragraph: Element, { start, end, replacement }: Replacement): void {
    const runs = cutRuns(paragraph, [start, end]);
    const doomed = runs.filter((one) => one.start >= start && one.end <= end).map(({ run }) => run);
    let anchor = runs.findLast((one) => one.end <= start)?.run;
    const model = doomed[0] ?? anchor ?? runs[0]?.run;
    for (const run of doomed) {
      const text = find(run, 't');
      if (text) run.replaceChild(textElement('delText', text.textContent ?? ''), text);
      anchor = revision('del');
      run.parentNode?.replaceChild(anchor, run);
      anchor.appendChild(run);
    }
    if (!replacement) return;
    const insertion = revision('ins', runLike(model, textElement('t', replacement)));
    if (anchor) insertAfter(anchor, insertion);
    else paragraph.insertBefore(insertion, find(paragraph, 'pPr')?.nextSibling ?? paragraph.firstChild);
  }

  /** Tracks the paragraph's own mark. The schema fixes the order of all these elements. */
  function markParagraph(paragraph: Element, name: 'ins' | 'del'): void {
    const own = find(paragraph, 'pPr') ?? paragraph.insertBefore(create('pPr'), paragraph.firstChild);
    const mark = find(own, 'rPr') ?? own.insertBefore(create('rPr'), find(own, 'pPrChange') ?? null);
    const inserted = find(mark, 'ins');
    if (!find(mark, name)) mark.insertBefore(revision(name), inserted ? inserted.nextSibling : mark.firstChild);
  }

  /** It looks like `model`. With none it has the default style, in bold for a heading. */
  function newParagraph(text: string, model: Element | undefined, isHeading: boolean): Element {
    const properties = find(model, 'pPr');
    const kept = (properties ? childrenOf(properties) : []).filter(
      (one) => !/^(?:rPr|sectPr|pPrChange)$/.test(one.localName),
    );
    const longest = (model ? collect(model, 'r') : []).sort((a, b) => textOfRun(b).length - textOfRun(a).length)[0];
    const run = runLike(
      longest ?? (isHeading ? create('r', create('rPr', create('b'))) : undefined),
      textElement('t', text),
    );
    const paragraph = create('p', create('pPr', ...kept.map((one) => one.cloneNode(true))), revision('ins', run));
    markParagraph(paragraph, 'ins');
    return paragraph;
  }

  return { replace, markParagraph, newParagraph };
}
