import ipaddr from 'ipaddr.js';

/** Outside it, IPv6 addresses that have no named range may still hold an IPv4 one, as ::7f00:1 does. */
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
/** Azure's host agent, which sits in public space. */
const WIRE_SERVER = '168.63.129.16';

/** Whether an IP address belongs to the public internet. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const ip = ipaddr.parse(address);
  return ip.range() === 'unicast' && (ip.kind() === 'ipv4' ? ip.toString() !== WIRE_SERVER : ip.match(GLOBAL_IPV6));
}
