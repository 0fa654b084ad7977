import type { Chances, Mention, PairQuestion } from '../../domain/answerer.ts';
import type { Relation } from '../../domain/ontology.ts';
import { isValueClass } from '../ontology/build-ontology.ts';
import type { Hierarchy } from '../ontology/hierarchy.ts';
import { chanceOf, LEAST_SHARE } from './questions.ts';

export interface Settled {
  terms: { mention: Mention; class: string }[];
  links: { subject: Mention; relation: Relation; object: Mention; chance: number }[];
}

/** The least chance of what is reported. These gave the best F1 on the tuning data. */
export const SURE = { term: 0.4, relation: 0.25, relationOfGiven: 0.4 };

/**
 * Takes the relations from the likeliest down. Each narrows its terms' classes to its domain and range, and one that
 * no longer fits is dropped, so every triple conforms to the ontology.
 */
export function settle(mentions: Mention[], pairs: PairQuestion[], answers: Chances[], hierarchy: Hierarchy): Settled {
  const classes = new Map(
    mentions.map((mention) => {
      const likely = [...mention.chances].filter(([, chance]) => chance >= LEAST_SHARE * chanceOf(mention));
      return [mention, likely.sort((a, b) => b[1] - a[1]).map(([name]) => name)];
    }),
  );
  const within = (mention: Mention, allowed: string[]) =>
    (classes.get(mention) ?? []).filter((name) => hierarchy.isWithin(name, allowed));
  /** A triple names its terms by their text, so their other mentions follow where they can. */
  const narrow = ({ phrase }: Mention, allowed: string[]) => {
    for (const other of mentions) {
      if (other.phrase.text === phrase.text && within(other, allowed).length)
        classes.set(other, within(other, allowed));
    }
  };

  const proposed = pairs.flatMap(({ subject, object, options }, at) =>
    options.map(({ relation }, option) => ({ subject, relation, object, chance: answers[at]?.[option] ?? 0 })),
  );
  const least = mentions.every((mention) => chanceOf(mention) === 1) ? SURE.relationOfGiven : SURE.relation;
  const links: Settled['links'] = [];
  for (const link of proposed.filter(({ chance }) => chance >= least).sort((a, b) => b.chance - a.chance)) {
    const { subject, relation, object } = link;
    if (links.some((earlier) => rulesOut(earlier, link))) continue;
    if (!within(subject, relation.domain).length || !within(object, relation.range).length) continue;
    narrow(subject, relation.domain);
    narrow(object, relation.range);
    links.push(link);
  }

  const linked = new Set(links.flatMap(({ subject, object }) => [subject, object]));
  const terms = mentions.flatMap((mention) => {
    const [name] = classes.get(mention) ?? [];
    const standsAlone = name && chanceOf(mention) >= (isValueClass(name) ? 1 : SURE.term);
    return name && (standsAlone || linked.has(mention)) ? { mention, class: name } : [];
  });
  const placeOf = ({ phrase }: Mention) => phrase.start;
  links.sort((a, b) => placeOf(a.subject) - placeOf(b.subject) || placeOf(a.object) - placeOf(b.object));
  return { terms, links };
}

/** The same triple again, its mirror image, or a second value of a functional property. */
function rulesOut(earlier: Settled['links'][number], { subject, relation, object }: Settled['links'][number]): boolean {
  const same = (a: Mention, b: Mention) => a.phrase.text === b.phrase.text;
  if (earlier.relation.name !== relation.name) return false;
  if (same(earlier.subject, object) && same(earlier.object, subject)) return true;
  return same(earlier.subject, subject) && (relation.functional || same(earlier.object, object));
}
