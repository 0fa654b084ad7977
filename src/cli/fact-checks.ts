import { badInput } from '../../domain/errors.ts';
import type { FactCheckSource, FactChecksProgress, Match } from '../../domain/fact-check.ts';
import type { MatchRequest } from '../../domain/match.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { printOmissions } from './corpus.ts';
import { EXIT } from './exit-code.ts';
import { count, painterFor, print, printable, printMessage, showStatus, toJson } from './terminal.ts';
import { readTextFile, STDIN } from './text-file.ts';
import { withFactmend } from './with-factmend.ts';

type Flags = SettingsInput & { json?: boolean };

const EVERY = 200;

/** Adds files, or with none the feed. */
export async function fill(paths: string[] | undefined, flags: Flags & { language?: string[]; embed: boolean }) {
  const options = { languages: flags.language, embed: flags.embed, onProgress: showProgress };
  const result = await withFactmend(flags, ({ factChecks }) =>
    paths ? factChecks.add(paths, options) : factChecks.sync(options),
  );
  const { added, updated, unchanged, removed } = result;
  const summary = `Added ${count(added, 'fact-check')}; ${updated} updated, ${unchanged} unchanged, ${removed} removed.\n`;
  printOmissions(result);
  await print(flags.json ? toJson(result, 2) : summary);
  return result.failed.length ? EXIT.badInput : EXIT.clean;
}

export async function list(flags: Flags): Promise<number> {
  const sources = await withFactmend(flags, ({ factChecks }) => factChecks.list());
  await print(flags.json ? toJson(sources, 2) : printable(sources.map(describeSource).join('')));
  if (!sources.length) printMessage('There are no fact-checks. `factmend fact-checks sync` or `add FILE` brings some.');
  return EXIT.clean;
}

export async function remove(sources: string[], flags: Flags & { id?: string[]; all?: boolean }): Promise<number> {
  const removed = await withFactmend(flags, ({ factChecks }) =>
    factChecks.remove({ sources, ids: flags.id, all: flags.all }),
  );
  await print(flags.json ? toJson({ removed }, 2) : `Removed ${count(removed, 'fact-check')}.\n`);
  return EXIT.clean;
}

export async function match(path = STDIN, flags: Flags & Pick<MatchRequest, 'limit' | 'language'>): Promise<number> {
  const { name, text } = await readTextFile(path);
  if (!text.trim()) throw badInput(`${name} is empty. Give the claim as a file, or pipe it in.`);
  const result = await withFactmend(flags, (factmend) =>
    factmend.match({ text, limit: flags.limit, language: flags.language }),
  );
  const shown = result.matches.filter(({ relation }) => relation !== 'unrelated');
  const isFound = shown.some(({ relation }) => relation !== 'related');
  const lines = [...shown.map(describeMatch), ...(isFound ? [] : ['No fact-check of this claim was found.\n'])];
  await print(flags.json ? toJson(result, 2) : lines.join('\n'));
  for (const note of result.notes ?? []) printMessage(`note: ${note}`);
  return result.notes && !isFound ? EXIT.unchecked : EXIT.clean;
}

function showProgress(progress: FactChecksProgress): void {
  if (progress.stage === 'wait') showStatus('Waiting for another process to finish with the fact-checks');
  else if (progress.stage === 'embed')
    showStatus(`Embedding: ${progress.done}/${progress.total}; they can already be searched`);
  else if (progress.done % EVERY === 0) showStatus(`${progress.done} read from ${progress.source}`);
}

function describeSource({ source, factChecks, rated, embedded, updated }: FactCheckSource): string {
  const left = embedded < factChecks ? `; ${factChecks - embedded} not embedded` : '';
  return `${source}\n  ${count(factChecks, 'fact-check')}, ${rated} with a known rating${left}; read ${updated.slice(0, 10)}\n`;
}

function describeMatch({ id, claim, rating, publisher, date, url, score, relation }: Match): string {
  const paint = painterFor(process.stdout);
  const about = [rating ? `rated "${rating}"` : 'not rated', publisher && `by ${publisher}`, date && `on ${date}`];
  const heading = `${paint('bold', relation)} (${score.toFixed(2)}): ${printable(claim)}`;
  return `${heading}\n  ${printable(about.filter(Boolean).join(' '))}\n  ${paint('dim', printable(url ?? id))}\n`;
}
