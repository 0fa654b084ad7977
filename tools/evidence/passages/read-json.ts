import { createScanner, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { oneLine } from '../../text/one-line.ts';
import { keyToWords } from './key-to-words.ts';
import { type Field, packFields } from './pack-fields.ts';
import { type Decoded, joinHeadings, locate, MAX_HEADING, MAX_PASSAGE, type Piece } from './piece.ts';
import { readLines } from './read-lines.ts';

/** The parser and the walk below recurse, so anything deeper is read as plain text. */
const MAX_DEPTH = 100;
/** A longer string is prose. */
const MAX_VALUE = 160;
const NAME_KEY = /^(?:(?:\w+ )?(?:name|title)|headline|subject)$/i;
/** Words that name a container and say nothing of what is in it. */
const FILLER = new Set('attributes properties fields data info details list results text content body'.split(' '));

interface Context {
  json: string;
  language: string;
}

/** Undefined when the text is not one JSON object or array. */
export function readJson(json: string, language: string, heading = ''): Piece[] | undefined {
  if (!/^\s*[[{]/.test(json) || isTooDeep(json)) return undefined;
  const errors: ParseError[] = [];
  const root = parseTree(json.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true, disallowComments: true });
  return root && errors.length === 0 ? [...readContainer(root, [], heading, { json, language })] : undefined;
}

function isTooDeep(json: string): boolean {
  const scanner = createScanner(json, true);
  const open: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < json.length && open.length <= MAX_DEPTH; scanner.scan()) {
    const token = json[scanner.getTokenOffset()];
    if (token === '{' || token === '[') open.push(token === '{' ? '}' : ']');
    else if (token === open.at(-1)) open.pop();
  }
  return open.length > MAX_DEPTH;
}

/** `fallback` stands for a record that has no name. */
function* readContainer(node: Node, path: string[], fallback: string, context: Context): Generator<Piece> {
  const children = node.children ?? [];
  if (node.type === 'array') {
    if (children.every(isScalar)) {
      const items = children.map((item) => toField(item, item, '', path, context));
      return yield* packFields(items, toHeading(path), ', ');
    }
    for (const [index, item] of children.entries()) {
      const numbered = children.length > 1 ? `${path.at(-1) ?? 'record'} ${index + 1}` : path.at(-1);
      const named = findName(item) !== undefined || isScalar(item);
      const itemPath = named || !numbered ? path : [...path.slice(0, -1), numbered];
      if (isScalar(item)) yield* packFields([toField(item, item, '', path, context)], toHeading(path));
      else yield* readContainer(item, itemPath, '', context);
    }
    return;
  }

  const own = [...path, findName(node) ?? fallback].filter(Boolean);
  let run: Field[] = [];
  for (const property of children) {
    const [key, value] = property.children ?? [];
    if (!key || !value) continue;
    const overlong = key.length > MAX_HEADING;
    const label = overlong ? '' : keyToWords(key.value);
    const inline = describe(value, context.json) !== undefined || isScalar(value);
    if (overlong) run.push(toField(key, key, '', own, context));
    if (inline) run.push(toField(overlong ? value : property, value, label, own, context));
    if (inline && value.type !== 'array') continue;
    yield* packFields(run, toHeading(own));
    run = [];
    if (!inline) yield* readContainer(value, extendPath(own, label), '', context);
  }
  yield* packFields(run, toHeading(own));
}

function toField(extent: Node, value: Node, label: string, path: string[], context: Context): Field {
  const described = describe(value, context.json);
  return {
    start: extent.offset,
    end: extent.offset + extent.length,
    text: described !== undefined && label ? `${label}: ${described}` : described,
    *split() {
      const decoded = decodeValue(value, context.json);
      const heading = toHeading(extendPath(path, label));
      for (const piece of readLines(decoded.text, context.language)) {
        yield { ...locate(piece, decoded), heading: [heading, piece.heading].filter(Boolean).join(', ') };
      }
    },
  };
}

/** A short scalar, or a short array of them, in words. */
function describe(node: Node, json: string): string | undefined {
  if (node.children?.length === 0 || node.value === '') return 'none';
  if (node.type === 'null') return 'unknown';
  if (node.type === 'boolean') return node.value ? 'yes' : 'no';
  if (node.type === 'array' && node.children?.every(isScalar)) {
    const items = node.children.map((item) => describe(item, json));
    const list = items.join(', ');
    return items.includes(undefined) || list.length > MAX_PASSAGE - MAX_HEADING - 2 ? undefined : list;
  }
  if (node.children) return undefined;
  // A number keeps its spelling: 4.50, or more digits than a double holds.
  const text: string = node.type === 'string' ? node.value : json.slice(node.offset, node.offset + node.length);
  return text.length <= MAX_VALUE ? oneLine(text) : undefined;
}

function isScalar(node: Node): boolean {
  return node.children === undefined;
}

function findName(node: Node): string | undefined {
  const names = (node.type === 'object' ? (node.children ?? []) : []).flatMap(({ children: [key, value] = [] }) => {
    const short = key && value?.type === 'string' && value.length > 2 && key.length + value.length <= MAX_HEADING;
    const label = short && /name|title|headline|subject/i.test(key.value) ? keyToWords(key.value) : '';
    return NAME_KEY.test(label) ? [{ label, name: String(value?.value).trim() }] : [];
  });
  return (names.find(({ label }) => !label.includes(' ')) ?? names[0])?.name;
}

function extendPath(path: string[], label: string): string[] {
  const words = label.split(' ');
  while (FILLER.has(words.at(-1)?.toLowerCase() ?? '')) words.pop();
  const rest = words.join(' ');
  return rest === '' || path.at(-1)?.startsWith(`${rest} `) ? path : [...path, rest];
}

/** The outermost name says whose record it is, and the innermost ones what the field means. */
function toHeading(path: string[]): string {
  return joinHeadings(...path.slice(0, 1), ...path.slice(1).slice(-3));
}

function decodeValue({ type, value, offset, length }: Node, json: string): Decoded {
  const text: string = type === 'string' ? value : json.slice(offset, offset + length);
  const decoded: Decoded = { text, starts: [], ends: [] };
  for (let at = type === 'string' ? offset + 1 : offset; decoded.ends.length < text.length; decoded.ends.push(at)) {
    decoded.starts.push(at);
    at += json[at] !== '\\' ? 1 : json[at + 1] === 'u' ? 6 : 2;
  }
  return decoded;
}
