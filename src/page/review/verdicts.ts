import { ArrowLeftRight, Check, createLucideIcon, type LucideIcon, Minus, X } from 'lucide-preact';
import type { Evidence, Verdict } from '../../../domain/report.ts';

/** Without the circle that it has in the icon set, since it stands in one. */
const Question = createLucideIcon('question', [
  ['path', { d: 'M7 8a5 5 0 1 1 7.5 4.3C13 13.2 12 14 12 15.5M12 20.5h.01', key: 'mark' }],
]);

/** Each verdict in a writer's words, the most pressing first. */
export const VERDICT_VIEWS: Record<Verdict, { label: string; Icon: LucideIcon }> = {
  refuted: { label: 'Contradicted', Icon: X },
  disputed: { label: 'Disputed', Icon: ArrowLeftRight },
  unsupported: { label: 'Unsupported', Icon: Question },
  unchecked: { label: 'Not checked', Icon: Minus },
  supported: { label: 'Supported', Icon: Check },
};

export const nameOfSource = ({ id, title }: Evidence['source']) => title ?? (/^\d+$/.test(id) ? `Source ${id}` : id);

/** A source may give any address, and only these are safe to follow. */
export const linkOf = ({ url }: { url?: string | undefined }) => (/^https?:\/\//i.test(url ?? '') ? url : undefined);

export const count = (amount: number, noun: string) =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
