import { expect, test } from 'vitest';
import { parseLabelledLines } from '../../../../src/parse-labelled.ts';
import { CLASS_NAMES } from '../../../../tools/judging/taxonomy/classes.ts';
import { loadDiagnosticSet } from '../../../../tools/judging/taxonomy/load-diagnostic-set.ts';

test('every class has 24 valid answers, and half of the claims are supported', async () => {
  const answers = parseLabelledLines(await loadDiagnosticSet());
  expect(answers).toHaveLength(24 * CLASS_NAMES.length);
  for (const name of CLASS_NAMES) {
    const own = answers.filter((answer) => answer.class === name);
    expect(own).toHaveLength(24);
    expect(own.filter(({ label }) => label === 'supported')).toHaveLength(name === 'non-claim' ? 0 : 12);
  }
});
