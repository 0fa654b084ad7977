/** Lower-case ASCII host names. Each stands for its subdomains too. */
export interface DomainRules {
  /** Empty allows all. */
  allow: string[];
  block: string[];
}

/** Whether an address may be fetched or cited. */
export function isAllowed(url: string, { allow, block }: DomainRules): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, hostname, username, password } = new URL(url);
  if (!/^https?:$/.test(protocol) || username || password) return false;
  const host = `.${hostname.replace(/\.$/, '')}`;
  const covers = (domain: string) => host.endsWith(`.${domain}`);
  return !block.some(covers) && (allow.length === 0 || allow.some(covers));
}
