import type { OntologyForm } from '../../domain/ontology.ts';
import type { Range } from '../../domain/text.ts';

export type TextTriple = [subject: string, predicate: string, object: string];

export interface Annotated {
  /** Texts of one group stay on one side of a split. */
  group: string;
  text: string;
  language: string;
  terms: (Range & { class: string })[];
  triples: TextTriple[];
}

export interface AnnotatedSet {
  form: OntologyForm;
  texts: Annotated[];
}

/** Gives each class the terms that `texts` mark with it most often. */
export function withDictionary(form: OntologyForm, texts: Annotated[]): OntologyForm {
  const counts = new Map<string, Map<string, number>>();
  for (const { text, terms } of texts) {
    for (const { start, end, class: name } of terms) {
      const own = counts.get(text.slice(start, end)) ?? new Map<string, number>();
      counts.set(text.slice(start, end), own.set(name, (own.get(name) ?? 0) + 1));
    }
  }
  const entries = Array.from(counts, ([term, own]) => ({ term, name: [...own].sort((a, b) => b[1] - a[1])[0]?.[0] }));
  const classes = form.classes?.map((given) => {
    const one = typeof given === 'string' ? { name: given } : given;
    return {
      ...one,
      terms: [...(one.terms ?? []), ...entries.flatMap(({ term, name }) => (name === one.name ? term : []))],
    };
  });
  return { ...form, classes };
}
