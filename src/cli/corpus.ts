import type {
  AddOptions,
  AddProgress,
  AddResult,
  Collection,
  CorpusHit,
  CorpusQuery,
  Omission,
} from '../../domain/corpus.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { EXIT } from './exit-code.ts';
import { count, listFew, painterFor, print, printable, printMessage, showStatus, toJson } from './terminal.ts';
import { withFactmend } from './with-factmend.ts';

type Flags = SettingsInput & { json?: boolean };
type SearchFlags = Flags & Omit<CorpusQuery, 'text' | 'collections'> & { collection?: string[] };

const STATUS_MS = 100;

export async function addToCorpus(paths: string[], flags: Flags & AddOptions): Promise<number> {
  const { collection, authority, date } = flags;
  let shown = 0;
  const onProgress = (progress: AddProgress) => {
    if (performance.now() - shown < STATUS_MS) return;
    shown = performance.now();
    if (progress.stage === 'wait') showStatus('Waiting for another process to finish with the corpus');
    else showStatus(`${count(progress.documents, 'document')} added; reading ${progress.path}`);
  };
  const options = { collection, authority, date, private: flags.private, onProgress };
  const result = await withFactmend(flags, ({ corpus }) => corpus.add(paths, options));
  printOmissions(result);
  await print(flags.json ? toJson(result, 2) : printable(describeAdded(result)));
  return result.failed.length ? EXIT.badInput : EXIT.clean;
}

export async function listCorpus(flags: Flags): Promise<number> {
  const collections = await withFactmend(flags, ({ corpus }) => corpus.list());
  if (flags.json) await print(toJson(collections, 2));
  else if (collections.length) await print(printable(collections.map(describeCollection).join('')));
  else printMessage('The corpus is empty. `factmend corpus add FOLDER` fills it.');
  return EXIT.clean;
}

export async function removeFromCorpus(paths: string[], flags: Flags & { collection?: string }): Promise<number> {
  const removed = await withFactmend(flags, ({ corpus }) => corpus.remove({ paths, collection: flags.collection }));
  await print(flags.json ? toJson({ removed }, 2) : `Removed ${count(removed, 'document')}.\n`);
  return EXIT.clean;
}

export async function searchCorpus(words: string[], flags: SearchFlags): Promise<number> {
  const { question, language, limit, collection: collections } = flags;
  const query = { text: words.join(' '), question, language, limit, collections };
  const hits = await withFactmend(flags, ({ corpus }) => corpus.search(query));
  if (flags.json) await print(toJson(hits, 2));
  else if (hits.length) await print(hits.map(describeHit).join('\n'));
  else printMessage('No passage has any of those words.');
  return EXIT.clean;
}

export function printOmissions({ skipped, failed }: Pick<AddResult, 'skipped' | 'failed'>): void {
  for (const line of describeSkipped(skipped)) printMessage(line);
  for (const failure of failed) printMessage(`error: ${placeOf(failure)}: ${failure.reason}`);
}

function placeOf({ path, line }: Omission): string {
  return line ? `${path}:${line}` : path;
}

function describeSkipped(skipped: Omission[]): string[] {
  return [...new Set(skipped.map(({ reason }) => reason))].map((reason) => {
    const paths = skipped.filter((omission) => omission.reason === reason).map(placeOf);
    return `skipped: ${listFew(paths)}: ${reason}`;
  });
}

function describeAdded({ collection, documents: { added, unchanged, removed }, passages }: AddResult): string {
  const rest = `${unchanged} unchanged, ${removed} removed`;
  return `Added ${count(added, 'document')} (${count(passages, 'passage')}) to "${collection}"; ${rest}.\n`;
}

function describeCollection({ name, authority, date, files, documents, passages, ...rest }: Collection): string {
  const traits = [`authority ${authority}`, date && `dated ${date}`, rest.private && 'private'].filter(Boolean);
  const size = `${count(documents, 'document')} from ${count(files, 'file')}, ${count(passages, 'passage')}`;
  return `${name}\n  ${size}; ${traits.join(', ')}\n${rest.paths.length ? `  ${listFew(rest.paths)}\n` : ''}`;
}

function describeHit({ source, collection, heading, quote }: CorpusHit): string {
  const paint = painterFor(process.stdout);
  const label = printable([...new Set([source.title, heading])].filter(Boolean).join(' > '));
  const origin = paint('dim', printable(`(${collection}: ${source.url ?? source.id})`));
  const text = source.private ? '[private]' : printable(quote.replace(/\s+/g, ' '));
  return `${label && `${paint('bold', label)} `}${origin}\n  ${text}\n`;
}
