import type { EvidenceQuery, Origin, Passage } from '../../../domain/evidence.ts';
import { sliceOf } from '../../text/ranges.ts';
import type { ReadSentence } from '../../text/read-block.ts';
import { without } from '../../text/traced-text.ts';
import { findTerms } from '../../text/words.ts';
import { frameClaim } from '../frame-claim.ts';
import type { ExactFault } from './fault.ts';
import { lastAtOrBefore } from './quotable.ts';
import { BRACKETED_ID, type Mark } from './resolve-marks.ts';

export interface CitationContext {
  query: EvidenceQuery;
  /** The passages on which the sentence was found supported. */
  backing: Passage[];
  /** The statements just before it that have no marks of their own. */
  earlier: string[];
  passagesOf(origin: Origin, query: EvidenceQuery): Passage[];
  /** Asks the judge. */
  surelyLacks(query: EvidenceQuery, passages: Passage[]): Promise<boolean>;
}

/** Shares of a clause's terms: what a source needs to be called the right one, and what is chance. */
const SHARE = { right: 0.5, plainlyRight: 0.7, chance: 0.2 };
const FEWEST_TERMS = 2;

export function checkDangling(marks: Mark[], sourceCount: number): ExactFault[] {
  const count = sourceCount === 1 ? 'is one source' : `are ${sourceCount} sources`;
  return marks.flatMap(({ label, range, origins }): ExactFault[] => {
    const reason = `The citation mark ${label} names no source; there ${count}.`;
    return origins.length ? [] : [{ verdict: 'unsupported', range, reason, evidence: [] }];
  });
}

/** The marks of a supported sentence whose source has no part in supporting the words before them. */
export async function checkCited(
  sentence: ReadSentence,
  marks: Mark[],
  context: CitationContext,
): Promise<ExactFault[]> {
  const faults: ExactFault[] = [];
  for (const { statement, group } of splitAtMarks(sentence, marks, context.query.language)) {
    for (const mark of new Map(group.map((one) => [one.label, one])).values()) {
      const right = await findRightSource(mark, group.length > 1, {
        ...context,
        query: { ...context.query, statement },
      });
      if (!right) continue;
      const reason = `The citation mark ${mark.label} names a source that does not say this; source ${right.origin.id} does.`;
      const written = sliceOf(sentence.block, mark.range);
      const isPlain = marks.length === 1 && /^\[?\d+\]?$/.test(written) && /^\d+$/.test(right.origin.id);
      faults.push({
        mend: isPlain ? { replacement: written.replace(/\d+/, right.origin.id) } : undefined,
        verdict: 'unsupported',
        range: mark.range,
        reason,
        evidence: [{ passage: right, stance: 'supports' }],
      });
    }
  }
  return faults;
}

/** Marks that stand together answer for the words since the last such group; a lone group, for the whole sentence. */
function splitAtMarks(sentence: ReadSentence, marks: Mark[], language: string) {
  const { text: statement, origin } = without({ text: sentence.statement, origin: sentence.origin }, BRACKETED_ID);
  let reached = -1;
  const rising = origin.map((place) => (reached = Math.max(reached, place)));
  const clauses: { start: number; end: number; group: Mark[] }[] = [];
  for (const mark of marks) {
    const last = clauses.at(-1);
    const end = lastAtOrBefore(rising, mark.range.start - 1) + 1;
    const isClause = findTerms(statement.slice(last?.end, end), language).size >= FEWEST_TERMS;
    if (last && !isClause) last.group.push(mark);
    else clauses.push({ start: last?.end ?? 0, end, group: [mark] });
  }
  // A heading or lead-in that was put before the sentence is not what the marks vouch for.
  const firstOwn = rising.findIndex((place) => place >= 0);
  const from = statement.slice(0, firstOwn).endsWith(': ') ? firstOwn : 0;
  return clauses.map(({ start, end, group }) => ({
    statement:
      clauses.length > 1 ? statement.slice(start || from, end).replace(/^[\s,;，]+/, '') : statement.slice(from),
    group,
  }));
}

async function findRightSource(mark: Mark, isShared: boolean, context: CitationContext): Promise<Passage | undefined> {
  const { query, backing, earlier, passagesOf } = context;
  const passages = mark.origins.flatMap((origin) => passagesOf(origin, query));
  const terms = findTerms(query.statement, query.language);
  if (!passages.length || terms.size < FEWEST_TERMS) return undefined;
  const [right] = [...new Set(backing.map(({ origin }) => origin))]
    .filter((origin) => !mark.origins.includes(origin))
    .map((other) =>
      coverage(
        query,
        backing.filter(({ origin }) => origin === other),
      ),
    )
    .sort((a, b) => b.share - a.share);
  const cited = coverage(query, passages);
  if (!right || right.share < SHARE.right || cited.share >= right.share) return undefined;
  // A source that holds what the other lacks does a part of the work.
  const own = cited.terms.filter((term) => !right.terms.includes(term)).length;
  if (own >= (isShared ? 1 : FEWEST_TERMS)) return undefined;

  const isComparable = passages.every(({ language }) => language === query.language);
  const isPlain = isComparable && cited.share <= SHARE.chance && right.share >= SHARE.plainlyRight;
  if (!isShared) return isPlain || (await context.surelyLacks(query, passages)) ? right.best : undefined;
  // Marks at the end of a paragraph may answer for all of it.
  const backsEarlier = earlier.some((statement) => {
    const before = { ...query, statement };
    return (
      coverage(
        before,
        mark.origins.flatMap((origin) => passagesOf(origin, before)),
      ).share > SHARE.chance
    );
  });
  return isPlain && !backsEarlier ? right.best : undefined;
}

/** The statement's terms that the most telling of some passages hold. */
function coverage(query: EvidenceQuery, passages: Passage[]) {
  const { chosen, matches } = frameClaim(query, passages);
  const held = new Set(matches.all.flatMap(({ passage, terms }) => (chosen.includes(passage) ? terms : [])));
  const all = [...findTerms(query.statement, query.language)];
  const terms = all.filter((term) => held.has(term));
  return { terms, share: terms.length / (all.length || 1), best: chosen[0] };
}
