import { FactmendError } from '../domain/errors.ts';
import type { EvidenceQuery, Passage } from '../domain/evidence.ts';
import type { FindPrecedents, Match, Precedent } from '../domain/fact-check.ts';
import { isPublicEvidence } from '../domain/request.ts';
import { frameClaim } from '../tools/judging/frame-claim.ts';
import { readIsoDate } from '../tools/moments/calendar.ts';
import { saysNow } from '../tools/moments/changeable.ts';
import { findWords } from '../tools/text/words.ts';
import type { Heard } from './assess.ts';
import type { Gatherer } from './gather.ts';
import { isOldOn } from './hold-if-outdated.ts';
import type { Argument, JudgeOptions } from './judge.ts';

/** The fact-check that a report names, and whether the verdict rests on it. */
export interface Recalled {
  match: Match;
  decides: boolean;
}

export interface RecallOptions extends JudgeOptions {
  findPrecedents?: FindPrecedents | undefined;
}

type Memory = { precedents: Precedent[]; failure?: string };

const AUTHORITY = 0.9;
/** What was false when it was checked, and may have come about since. */
const NEWS =
  /\b(?:die[ds]|dead|passed away|killed|alive|arrested|convicted|resign\w*|retired|elected|married|divorced|bann(?:ed|ing)|clos(?:ed|ing)|bankrupt|will|(?:has|have)(?: \w+)? (?:been|\w+ed)|(?:is|are) \w+ing)\b/i;

/** Hears earlier fact-checks before any other evidence. A statement that has none is heard as it would be without. */
export function createRecaller({ kinds }: Gatherer, { findPrecedents, asOf, preferences }: RecallOptions) {
  const find = kinds.includes('fact-checks') ? findPrecedents : undefined;
  const known = new Map<string, Promise<Memory>>();
  /** The user's own evidence is always heard, since it may outrank a fact-check. */
  const maySave = kinds.every(isPublicEvidence);

  function recall(query: EvidenceQuery): Promise<Memory> {
    const memory =
      known.get(query.statement) ??
      Promise.resolve(find?.(query) ?? []).then(
        (precedents) => ({ precedents }),
        (error) => {
          if (!(error instanceof FactmendError)) throw error;
          return { precedents: [], failure: error.message };
        },
      );
    known.set(query.statement, memory);
    return memory;
  }

  const isPerishable = ({ statement }: EvidenceQuery, { date }: Match) =>
    (NEWS.test(statement) || saysNow(statement)) &&
    !/\b(?:1\d|20)\d\d\b/.test(statement) &&
    (!date || isOldOn(asOf, readIsoDate(date)));

  function weigh(query: EvidenceQuery, { precedents }: Memory) {
    const settling = precedents.filter(({ verdict }) => verdict);
    const first = settling.find(({ verdict }) => verdict === 'refuted') ?? settling[0];
    if (!first) return undefined;
    const rival = settling.find(({ verdict }) => verdict !== first.verdict);
    const isStale = isPerishable(query, first.match);
    const isSure = !isStale && first.match.truth !== 'mostly-false';
    const winner = { ...argue(query, first), ...(!isSure && { held: true as const }) };
    const heard = {
      verdict: rival ? 'disputed' : winner.verdict,
      winner: isStale ? { ...winner, note: 'This may have changed since.' } : winner,
      ...(rival && { opponent: { argument: argue(query, rival), lostOn: 'tie' as const } }),
      query,
      passages: winner.frame.chosen,
      isComplete: false,
      recalled: { match: first.match, decides: true },
    } satisfies Heard;
    return { heard, isStale, savesSearch: maySave && isSure && !rival };
  }

  async function hear(query: EvidenceQuery, investigate: (query: EvidenceQuery) => Promise<Heard>): Promise<Heard> {
    const memory = await recall(query);
    const own = weigh(query, memory);
    if (own?.savesSearch) return own.heard;
    const other = await investigate(query);
    const { match } = own?.heard.recalled ?? memory.precedents[0] ?? {};
    if (!match)
      return memory.failure && other.verdict === 'unsupported'
        ? { verdict: 'unchecked', reason: memory.failure }
        : other;
    const cited = { ...other, recalled: { match, decides: false } };
    if (!own) return cited;
    if (own.heard.opponent || (other.verdict !== 'supported' && other.verdict !== 'refuted')) return own.heard;

    // Evidence that agrees is kept, since it may also say what holds instead.
    const authority = other.winner.frame.chosen[0]?.origin.authority ?? 0;
    const byAuthority = preferences.prefer.includes('authority') && authority !== AUTHORITY;
    if (other.verdict === own.heard.verdict || own.isStale || (byAuthority && authority > AUTHORITY)) return cited;
    const opponent = { argument: other.winner, lostOn: byAuthority ? ('authority' as const) : ('tie' as const) };
    return { ...own.heard, verdict: byAuthority ? own.heard.verdict : 'disputed', opponent };
  }

  return {
    hear: find ? hear : (query: EvidenceQuery, investigate: Parameters<typeof hear>[1]) => investigate(query),
    /** Passes on, all at once, the queries whose search no fact-check saves. */
    expect(queries: EvidenceQuery[], search: (query: EvidenceQuery) => void): void {
      if (!find) {
        for (const query of queries) search(query);
        return;
      }
      const open = queries.map(async (query) => (weigh(query, await recall(query))?.savesSearch ? [] : query));
      // Whatever goes wrong is met again when the statement is heard.
      Promise.all(open).then(
        (all) => all.flat().forEach(search),
        () => {},
      );
    },
  };
}

/** A rating is of the whole claim, so every word of it is at fault. */
function argue(query: EvidenceQuery, { match, verdict = 'refuted' }: Precedent): Argument {
  const { id, claim, title, publisher = 'Fact-check', rating, url, date, language, score } = match;
  const label = `${publisher}, rated ${rating}${title ? `: ${title}` : ''}`;
  const origin = { id, title: label, url, date, authority: AUTHORITY, private: false };
  const passage: Passage = {
    origin,
    language,
    position: 0,
    quote: claim,
    text: `Rated ${rating}: ${claim}`,
    heading: '',
  };
  const sure = Math.min(0.99, Math.max(AUTHORITY, score));
  const supported = Number((verdict === 'supported' ? sure : 1 - sure).toFixed(4));
  const words = findWords(query.statement, query.language).map(({ start, end }) => ({
    start,
    end,
    suspicion: 1 - supported,
  }));
  const judgement = { supported, refuted: 1 - supported, unsupported: 0, notAClaim: 0, words };
  return {
    frame: { ...frameClaim(query, [passage]), chosen: [passage], telling: 1 },
    judgement,
    verdict,
    support: supported,
  };
}

/** The sentence of a report that names the fact-check. One that decides nothing may be of a slightly other claim. */
export function describeRecalled({ match, decides }: Recalled): string {
  const { publisher = 'A fact-checker', claim, rating, date, relation } = match;
  const what = !decides ? `the claim "${claim}"` : relation === 'same' ? 'this claim' : 'the opposite claim';
  return `${publisher} ${rating ? `rated ${what} "${rating}"` : `has checked ${what}`}${date ? ` on ${date}` : ''}.`;
}
