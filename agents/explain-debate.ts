import type { Argumentation, Preference } from '../domain/argument.ts';
import type { Origin } from '../domain/evidence.ts';
import type { Debate } from '../tools/argumentation/debate.ts';
import { quote } from './quote.ts';
import type { Testimony } from './weigh.ts';

const BECAUSE = {
  authority: 'has more authority',
  specificity: 'is about this very case, where the other gives a general rule',
  recency: 'is newer',
} satisfies Record<Preference, string>;

/** A debate as the report gives it. */
export function explainDebate(debate: Debate<Testimony>): Argumentation {
  return {
    summary: summarise(debate),
    arguments: debate.arguments.map(({ argument, correction, lead, copies }, at) => ({
      ...quote(correction?.basis?.passage ?? lead, argument.verdict === 'supported' ? 'supports' : 'refutes'),
      status: debate.statuses[at] ?? 'blocked',
      copies: copies.length,
    })),
    tree: debate.tree,
  };
}

function summarise({ arguments: all, tree, statuses, outcome, winner, loser = winner }: Debate<Testimony>): string {
  const [first, second] = [winner, loser].map(({ origin }, at, both) => nameOf(origin, both[1 - at]?.origin));
  if (outcome === 'tie') return `Neither side prevails: ${second} supports the claim, and ${first} contradicts it.`;
  if (outcome === 'open')
    return `Both ${first} and ${second} contradict the claim, but they differ, and neither prevails.`;

  const defeaters =
    tree[all.indexOf(loser)]?.defeaters.filter(({ argument }) => statuses[argument] !== 'blocked') ?? [];
  const { argument = 0, preference } = defeaters.find((one) => all[one.argument] === winner) ?? defeaters[0] ?? {};
  const { origin } = all[argument] ?? winner;
  const because = preference ? ` because it ${BECAUSE[preference]}` : '';
  if (origin === loser.origin) return `In ${nameOf(origin)}, one passage prevails over another${because}.`;
  const name = nameOf(origin, loser.origin);
  return `${name.replace(/^\w/, (letter) => letter.toUpperCase())} prevails over ${nameOf(loser.origin, origin)}${because}.`;
}

/** Of a private source, only the id. Two of one title are told apart by date, or else by id. */
function nameOf({ id, title, date, private: isPrivate }: Origin, other?: Origin): string {
  if (isPrivate || !title) return `source ${id}`;
  if (other?.private || title !== other?.title) return `"${title}"`;
  return `"${title}" (${date && date !== other.date ? date : `source ${id}`})`;
}
