import { ArrowUpRight } from 'lucide-preact';
import { linkOf } from '../review/verdicts.ts';

/** Plain text where there is no safe address. */
export function OutsideLink({ url, children }: { url: string | undefined; children: string }) {
  const href = linkOf({ url });
  if (!href) return <span class="name">{children}</span>;
  return (
    <a class="name" href={href} target="_blank" rel="noreferrer">
      {children}
      <ArrowUpRight />
    </a>
  );
}
