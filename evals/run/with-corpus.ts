import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { badInput } from '../../domain/errors.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { withFactmend } from '../../src/cli/with-factmend.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { hashOf } from '../../tools/storage/hash.ts';
import { headPath } from '../../tools/storage/head-store.ts';
import { ROOT } from '../paths.ts';
import type { CorpusRecipe } from '../sets/corpora.ts';
import type { EvalFlags, Job } from './job.ts';

const FOLDER = join(ROOT, '.cache', 'corpora');

/**
 * Runs a job against a corpus, which is indexed once. It has a home of its own, so that the user's corpus is neither
 * searched nor changed, and one set's pages do not help another.
 */
export function withCorpus(recipe: CorpusRecipe, flags: EvalFlags, job: Job): Job {
  const lines = recipe
    .load(flags.data)
    .map((page) => `${JSON.stringify(page)}\n`)
    .join('');
  return async (outer) => {
    // A corpus knows a file by its path, so one that was moved would hold every page twice.
    const home = join(FOLDER, `${recipe.name}-${hashOf([FOLDER, lines]).slice(0, 8)}`);
    const file = join(home, 'pages.jsonl');
    mkdirSync(home, { recursive: true });
    if (!existsSync(file)) await writeFileAtomic(file, lines);
    const { head, home: usual } = resolveSettings(outer.settings);
    // One copy of the models in memory is enough.
    await outer.close();
    return withFactmend(
      { ...outer.settings, home, head: head && headPath(usual, head), evidence: ['corpus'] },
      async (factmend) => {
        showStatus(`Indexing ${recipe.name}`);
        const [failure] = (await factmend.corpus.add([file])).failed;
        if (failure) throw badInput(`Cannot index ${failure.path}: ${failure.reason}`);
        return job(factmend);
      },
    );
  };
}

/** The Wikipedia leads are in a corpus or, with --wikipedia-url, in that wiki. */
export function withLeads(recipe: CorpusRecipe, flags: EvalFlags, job: Job): Job {
  if (!flags.wikipediaUrl) return withCorpus(recipe, flags, job);
  return async (outer) => {
    await outer.close();
    return withFactmend({ ...outer.settings, evidence: ['wikipedia'] }, job);
  };
}
