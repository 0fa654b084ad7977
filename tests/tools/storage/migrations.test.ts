import { expect, onTestFinished, test } from 'vitest';
import { openTables } from '../../../src/open-tables.ts';
import { CORPUS } from '../../../tools/evidence/corpus/schema.ts';
import { onEachBackEnd } from '../../support/back-ends.ts';
import { createLibrary } from '../../support/documents.ts';

const STEP =
  'ALTER TABLE documents ADD COLUMN size INTEGER DEFAULT 0; UPDATE documents SET size = size + length(title)';

onEachBackEnd((backEnd) => {
  test('a corpus migrates forward once, wholly or not at all, and the older factmend then refuses it', async () => {
    const { add, quotes, isEmpty, place } = createLibrary({ 'Oslo.md': 'It has 40 desks.' }, backEnd());
    await add('Oslo.md');
    function readAfter(...steps: string[]) {
      const kind = {
        ...CORPUS,
        migrations: [...CORPUS.migrations, ...steps],
        postgres: [...CORPUS.postgres, ...steps],
      };
      const store = openTables(place, kind);
      onTestFinished(store.close);
      return store.read((tables) => tables.all('SELECT title, size FROM documents'));
    }

    await expect(readAfter(STEP, 'DROP TABLE missing')).rejects.toThrow('missing');
    expect(await quotes('desks')).toEqual(['It has 40 desks.']);
    for (const rows of await Promise.all([STEP, STEP, STEP].map((step) => readAfter(step)))) {
      expect(rows).toEqual([{ title: 'Oslo', size: 4 }]);
    }
    const refusal = /corpus in .* has format 2, and this factmend reads format 1\. Upgrade factmend/;
    await expect(quotes('desks')).rejects.toThrow(refusal);
    await expect(add('Oslo.md')).rejects.toThrow(refusal);
    expect(await isEmpty()).toBe(false);
  });
});
