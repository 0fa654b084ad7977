import type { OntologyClass } from '../../domain/ontology.ts';

export type Hierarchy = ReturnType<typeof createHierarchy>;

export function createHierarchy(classes: OntologyClass[]) {
  const byName = new Map(classes.map((one) => [one.name, one]));
  const lineages = new Map<string, Set<string>>();

  /** The class and all above it. A cycle does no harm. */
  function lineageOf(name: string): Set<string> {
    let lineage = lineages.get(name);
    if (!lineage) {
      lineage = new Set([name]);
      for (const member of lineage) for (const parent of byName.get(member)?.parents ?? []) lineage.add(parent);
      lineages.set(name, lineage);
    }
    return lineage;
  }
  const excludes = (a: string, b: string) =>
    [...lineageOf(a)].some((one) => byName.get(one)?.disjoint.some((other) => lineageOf(b).has(other)));

  return {
    get: (name: string) => byName.get(name),
    /** Whether a member of the class may stand where one of `allowed` is asked for. */
    isWithin: (name: string, allowed: string[]) => !allowed.length || allowed.some((one) => lineageOf(name).has(one)),
    areDisjoint: (a: string, b: string) => excludes(a, b) || excludes(b, a),
  };
}
