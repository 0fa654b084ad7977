import type { LabelledLine } from '../../../domain/labelled.ts';

const LABELS = { '+': 'supported', '-': 'refuted', '?': 'unsupported', '=': 'no-claims' } as const;

/**
 * The built-in, model-labelled diagnostic set. It is for measuring only: never train or tune on it. Under each class
 * a row is a source and then its claims, each led by the mark of its label.
 */
export async function loadDiagnosticSet(): Promise<LabelledLine[]> {
  const { default: classes } = await import('./diagnostic-set.json', { with: { type: 'json' } });
  return Object.entries(classes).flatMap(([name, rows]) =>
    rows.flatMap(([source = '', ...claims], row) =>
      claims.map((claim, at) => ({
        id: `${name} ${row + 1}.${at + 1}`,
        text: claim.slice(2),
        sources: [source],
        language: 'en',
        label: LABELS[claim.charAt(0) as keyof typeof LABELS],
        class: name,
      })),
    ),
  );
}
