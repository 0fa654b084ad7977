import { FileText } from 'lucide-preact';
import type { Evidence } from '../../../domain/report.ts';
import { OutsideLink } from '../parts/outside-link.tsx';
import { nameOfSource } from '../review/verdicts.ts';
import { draft } from '../state/draft.ts';
import { dialog } from '../state/layout.ts';

const STANCES = { supports: 'Supports', refutes: 'Contradicts', neutral: 'Does not say' } as const;
const CONTEXT = 110;

const endOf = (text: string) => (text.length > CONTEXT ? `…${text.slice(-CONTEXT).replace(/^\S{0,20}/, '')}` : text);
const startOf = (text: string) =>
  text.length > CONTEXT ? `${text.slice(0, CONTEXT).replace(/ \S{0,20}$/, '')} …` : text;

export function Quote({ evidence, remark }: { evidence: Evidence; remark?: string }) {
  const { source, quote, stance, context, scores } = evidence;
  const own = draft.value.sources.find(({ id }) => id === source.id);
  return (
    <figure class={`quote ${stance}`}>
      <figcaption>
        {own && !source.url ? (
          <button
            type="button"
            class="link name"
            onClick={() => (dialog.value = { name: 'source', source: own, quote })}
          >
            <FileText />
            {nameOfSource(source)}
          </button>
        ) : (
          <OutsideLink url={source.url}>{nameOfSource(source)}</OutsideLink>
        )}
        <span class="muted">{source.date?.slice(0, 10)}</span>
        <span class="stance">{STANCES[stance]}</span>
      </figcaption>
      {quote ? (
        <blockquote dir="auto">
          {endOf(context?.before ?? '')} <mark>{quote}</mark> {startOf(context?.after ?? '')}
        </blockquote>
      ) : (
        <p class="muted">This source is private, so it is not quoted.</p>
      )}
      {remark && <p class="muted">{remark}</p>}
      {scores && (
        <dl class="bars" aria-label="This passage, read alone" title="This passage, read alone">
          {(['supports', 'refutes', 'neutral'] as const).map((side) => (
            <div key={side} class={side} style={{ '--share': scores[side] }}>
              <dt>{side === 'neutral' ? 'Neither' : STANCES[side]}</dt>
              <dd>{Math.round(100 * scores[side])}%</dd>
            </div>
          ))}
        </dl>
      )}
    </figure>
  );
}
