import { strFromU8, strToU8, zipSync } from 'fflate';
import { unzipDocx } from '../../../tools/documents/unzip-docx.ts';

/** What earlier tracked changes have taken out. */
const REMOVED = /^(?:del|moveFrom)$/;

export const childrenOf = (parent: Node) =>
  Array.from(parent.childNodes).filter((node): node is Element => node.nodeType === 1);

/** Follows a path of child elements. */
export const find = (parent: Element | undefined, ...path: string[]) =>
  path.reduce((at, name) => at && childrenOf(at).find(({ localName }) => localName === name), parent);

export const attributeOf = (element: Element | undefined, name = 'val') =>
  element?.hasAttributeNS(element.namespaceURI, name)
    ? (element.getAttributeNS(element.namespaceURI, name) ?? '')
    : undefined;

/** The outermost Word elements with one of these names, through any wrappers. So a text box is not entered. */
export function collect(parent: Element, ...names: string[]): Element[] {
  return childrenOf(parent).flatMap((child) => {
    if (child.namespaceURI !== parent.namespaceURI || REMOVED.test(child.localName)) return [];
    return names.includes(child.localName) ? child : collect(child, ...names);
  });
}

/** Of a run's child. A picture, a field's code and a note's mark have none, and are never changed. */
function textOfPiece(piece: Element): string {
  if (piece.localName === 't') return piece.textContent ?? '';
  if (piece.localName === 'noBreakHyphen') return '-';
  const isLineBreak = piece.localName === 'br' && !/page|column/.test(attributeOf(piece, 'type') ?? '');
  return isLineBreak || /^(?:tab|cr)$/.test(piece.localName) ? ' ' : '';
}

export const textOfRun = (run: Element) => childrenOf(run).map(textOfPiece).join('');
export const textOfParagraph = (paragraph: Element) => collect(paragraph, 'r').map(textOfRun).join('');

/** A DOCX file's parts. Only the body is ever written anew. */
export function openPackage(bytes: Uint8Array) {
  const files = unzipDocx(bytes, 'all');
  const parse = (name: string): Element | undefined =>
    files[name] && new DOMParser().parseFromString(strFromU8(files[name]), 'application/xml').documentElement;
  const main = Object.keys(files).find((name) => /^word\/document\d*\.xml$/.test(name)) ?? '';
  const root = parse(main);
  const body = find(root, 'body');
  if (!root || !body || root.getElementsByTagName('parsererror').length)
    throw new Error('It holds no Word document, or a damaged one. Save it again from Word.');
  return {
    body,
    parse,
    pack() {
      const xml = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n${new XMLSerializer().serializeToString(root)}`;
      return zipSync({ ...files, [main]: strToU8(xml) });
    },
  };
}
