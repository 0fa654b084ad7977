/** Names that no stranger's DNS can point here. The URL parser has already normalised the addresses. */
export const FIXED_HOST = /^(localhost|\d+\.\d+\.\d+\.\d+|\[.*\])$/;

/** A service's name in compose or Kubernetes. Nobody can register one, though a neighbour on the network can claim it. */
const INNER_HOST = /^[^.]+$|\.svc(\.cluster\.local)?$/;

/** Gives the test of whether the server answers to a host name. */
export function ownHosts(allowedHosts: string[], hasKeys: boolean): (name: string) => boolean {
  const allowed = allowedHosts.map((name) => name.toLowerCase());
  const endings = allowed.flatMap((name) => (name === '*' || name.startsWith('*.') ? name.slice(1) : []));
  return (name) =>
    FIXED_HOST.test(name) ||
    allowed.includes(name) ||
    endings.some((ending) => name.endsWith(ending)) ||
    (hasKeys && INNER_HOST.test(name));
}
