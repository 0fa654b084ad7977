import { BadgeCheck } from 'lucide-preact';
import type { Argumentation, Status } from '../../../domain/argument.ts';
import type { Match, Relation } from '../../../domain/fact-check.ts';
import type { Claim } from '../../../domain/report.ts';
import { OutsideLink } from '../parts/outside-link.tsx';
import { borrowsSubject } from '../review/plan-run.ts';
import { count, VERDICT_VIEWS } from '../review/verdicts.ts';
import { Quote } from './quote.tsx';

const STATUSES: Record<Status, string> = {
  undefeated: 'Stands.',
  reinstated: 'Stands, since what outranks it is outranked too.',
  defeated: 'Outranked.',
  blocked: '',
};

const RELATIONS: Record<Relation, string> = {
  same: 'Your sentence makes this claim.',
  opposite: 'Your sentence says the opposite.',
  related: 'Your sentence is on the same subject.',
  unrelated: '',
};

/** Why a claim has its verdict. */
export function Grounds({ claim }: { claim: Claim }) {
  const { statement, reason, evidence, argumentation, parts, factCheck } = claim;
  const quotes = evidence.filter(({ source }) => !factCheck?.url || source.url !== factCheck.url);
  return (
    <div class="grounds">
      <p class="reason">{reason}</p>
      {borrowsSubject(claim) && <p class="muted">Read as: “{statement}”</p>}
      {parts && (
        <ul class="parts">
          {parts.map((part) => (
            <li key={part.statement}>
              <b class={part.verdict}>{VERDICT_VIEWS[part.verdict].label}:</b> {part.statement}
            </li>
          ))}
        </ul>
      )}
      {factCheck && <FactCheck match={factCheck} />}
      {quotes[0]?.stance === 'neutral' && <h3>What comes closest</h3>}
      {argumentation ? (
        <Debate argumentation={argumentation} />
      ) : (
        quotes.map((one) => <Quote key={one.source.id + one.quote} evidence={one} />)
      )}
    </div>
  );
}

function Debate({ argumentation }: { argumentation: Argumentation }) {
  return Object.entries({ supports: 'For', refutes: 'Against' }).map(([stance, heading]) => {
    const side = argumentation.arguments.filter((one) => one.stance === stance);
    if (!side.length) return null;
    return (
      <div key={stance} class="side">
        <h3>{heading}</h3>
        {side.map((one) => {
          const copies = one.copies ? `The same words are in ${count(one.copies, 'more source')}.` : '';
          return (
            <Quote key={one.source.id + one.quote} evidence={one} remark={`${STATUSES[one.status]} ${copies}`.trim()} />
          );
        })}
      </div>
    );
  });
}

function FactCheck({ match }: { match: Match }) {
  const { claim, rating, publisher, url, date, title, relation } = match;
  return (
    <div class="fact-check">
      <h3>
        <BadgeCheck /> Fact-checked before
      </h3>
      <blockquote dir="auto">“{claim}”</blockquote>
      <p>
        {rating ? (
          <>
            Rated <b>{rating}</b>
          </>
        ) : (
          'Reviewed'
        )}
        {publisher && ` by ${publisher}`}
        {date && ` on ${date.slice(0, 10)}`}. {RELATIONS[relation]}
      </p>
      {url && <OutsideLink url={url}>{title ?? 'Read the fact-check'}</OutsideLink>}
    </div>
  );
}
