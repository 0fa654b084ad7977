import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPublicAddress } from '../../../../tools/evidence/web/is-public-address.ts';

test.each(
  `0.0.0.0 127.0.0.1 127.255.0.9 10.1.2.3 172.31.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16
  192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 fe80::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ff02::1
  2001:db8::1 2001::1 2002:7f00:1:: 64:ff9b::a00:1 localhost`.split(/\s+/),
)('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

test.each(['93.184.215.14', '172.32.0.1', '2606:4700::6810:84e5'])('%s is public', (address) =>
  expect(isPublicAddress(address)).toBe(true),
);

test('no IPv4 address is public inside an IPv6 one', () => {
  const prefixes = fc.constantFrom('::', '::ffff:', '::ffff:0:', '64:ff9b::');
  fc.assert(
    fc.property(prefixes, fc.ipV4(), (prefix, address) => !isPublicAddress(prefix + address)),
    { seed: 1 },
  );
});
