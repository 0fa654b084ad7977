import type { EvidenceQuery, Passage } from '../../../domain/evidence.ts';
import { findNames } from '../../text/find-names.ts';
import { sliceOf } from '../../text/ranges.ts';
import { findTerms } from '../../text/words.ts';
import { nameOf, placesOf, termsOf } from './read-articles.ts';

/** A passage that names what a statement only describes. */
export interface Link {
  passage: Passage;
  /** The statement about that name, which is all that a search for it needs. */
  query: EvidenceQuery;
}

/** What stands before the name in "The director of Jaws", and after it in "Jaws's director" or "Its director". */
const BEFORE_OWNER = /^The (?:[a-z-]+ ){0,2}([a-z]{4,}) (?:of|behind) (?:the (?:[a-z]+ ){0,2})?$/;
const OWNED = /^(?:Its|His|Her|Their|['’]s?) (?:(?:first|current|former|[a-z]+est) )?([a-z]{4,})(?= [a-z])/;
/** How an article says a role, where that is not with the role's own stem: "directed by", "founded by". */
const WORDINGS: Record<string, string> = {
  author: 'author|written|novel|book',
  writer: 'writ',
  wife: 'wife|married|spouse',
  husband: 'husband|married|spouse',
  birthplace: 'birthplace|born in',
};
/** Between the role and the name: "directed in 1975 by the American filmmaker". */
const BETWEEN =
  '(?:(?: [\\w,]+){0,4}? by| is| was| to|[,:])?(?: the)?(?: \\p{Lu}\\p{Ll}+(?= \\p{Ll}))?(?: (?!(?:of|in|on|at|for|with|and|to|from) )[a-z-]+){0,2} $';
/** A passage with this share of what is said of the subject leaves nothing to look up. */
const SETTLED = 0.6;

/** For an English statement whose subject is described by its tie to something else, and which `passages` leave open. */
export function findLink(query: EvidenceQuery, passages: Passage[], referent: string | undefined): Link | undefined {
  const { statement, language } = query;
  const description = language === 'en' ? readDescription(statement, referent) : undefined;
  if (!description) return undefined;

  const { role, owner, predicate } = description;
  const own = passages.filter(
    ({ origin }) => !origin.private && placesOf(nameOf(origin.title ?? ''), owner).length > 0,
  );
  const said = [...findTerms(predicate, language)];
  const covers = (passage: Passage) => said.filter((term) => termsOf(passage, language).has(term)).length;
  // In "The capital of Austria is Graz", the name is the claim.
  const isIdentity = findNames(predicate, language).some(({ start }) =>
    /^(?:is|was) $/.test(predicate.slice(0, start)),
  );
  if (isIdentity || own.some((passage) => covers(passage) >= SETTLED * said.length)) return undefined;

  const stem = WORDINGS[role] ?? role.replace(/(?<=.{4})(?:[eo]rs?|s)$/, '');
  const tie = new RegExp(`\\b(?:${stem}|${stem.replace(/^./, (first) => first.toUpperCase())})[a-z]*${BETWEEN}`, 'u');
  for (const passage of own) {
    const { text } = passage;
    const found = findNames(text, language).findLast(
      ({ start, end }) => tie.test(text.slice(Math.max(0, start - 100), start)) && !/^['’]/.test(text.slice(end)),
    );
    const name = found && sliceOf(text, found);
    if (name && !statement.includes(name))
      return { passage, query: { statement: `${name} ${predicate}`, topics: [name], language } };
  }
  return undefined;
}

function readDescription(statement: string, referent: string | undefined) {
  const [name] = findNames(statement, 'en');
  const [before, after] = [statement.slice(0, name?.start), statement.slice(name?.end)];
  const describe = (owner: string, role: string, rest: string) => ({ owner, role, predicate: rest.trim() });
  const [, role] = BEFORE_OWNER.exec(before) ?? [];
  if (name && role) return describe(sliceOf(statement, name), role, after);

  const [owner, rest] = name && /^(?:The )?$/.test(before) ? [sliceOf(statement, name), after] : [referent, statement];
  const [phrase, owned] = OWNED.exec(rest) ?? [];
  return owner && phrase && owned ? describe(owner, owned, rest.slice(phrase.length)) : undefined;
}
