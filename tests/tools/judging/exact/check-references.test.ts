import { expect, test } from 'vitest';
import { exactFaults } from '../../../agents/exact-faults.ts';

const sources = [
  {
    url: 'https://www.tarn.example/help/returns/',
    text: `<p>Write to Help@tarn.example or ring +44 (0)20 7946 0123 or 212.555.0142.
<a href="https://shop.tarn.example/cart?id=7&amp;lang=en">Cart</a> <a href="/help/sizes">Sizes</a>
Use code SPRING20 for SKU TX-48213. ISBN 978-0-306-40615-7, doi:10.5555/tarn.2020.14.</p>`,
  },
  '{"page": "https:\\/\\/wiki.example\\/Mill_(building)", "phone": "+74951234567"}',
];
const suspectsOf = async (text: string) =>
  (await exactFaults({ text, sources, question: 'Where is order 5512907?' })).suspects;

test.each([
  ['See https://tarn.example/help/refunds.', 'https://tarn.example/help/refunds'],
  ['See [the form](https://tarn.example/form) for more.', 'https://tarn.example/form'],
  ['Go to tarn.example/form today.', 'tarn.example/form'],
  ['See https://shop.tarn.example/cart?id=8.', 'https://shop.tarn.example/cart?id=8'],
  ['More here:\n\nhttps://other.example/', 'https://other.example/'],
  ['Sources:\n- [Guide](https://other.example/guide)', 'https://other.example/guide'],
  ['Have you tried https://other.example/a yet?', 'https://other.example/a'],
  ['Go to elsewhere.example today.', 'elsewhere.example'],
  ['Write to sales@tarn.example.', 'sales@tarn.example'],
  ['Call us on 020 7946 0124.', '020 7946 0124'],
  ['We are at (312) 555-0142.', '(312) 555-0142'],
  ['Звоните по телефону 8 (495) 123-45-68.', '8 (495) 123-45-68'],
  ['请拨打400-820-1234。', '400-820-1234'],
  ['Your order number is 5512908.', '5512908'],
  ['It is listed as TX-48231.', 'TX-48231'],
  ['Use code SPRING25 at checkout.', 'SPRING25'],
  ['Enter the promo code WELCOME at checkout.', 'WELCOME'],
  ['It was filed as case 1:23-cv-04567.', '1:23-cv-04567'],
  ['Its DOI is 10.5555/tarn.2020.15.', '10.5555/tarn.2020.15'],
  ['It has ISBN 978-0-306-40616-4.', '978-0-306-40616-4'],
])('flags %s', async (text, suspect) => expect(await suspectsOf(text)).toEqual([suspect]));

test.each([
  'See http://TARN.example/help/returns#top, www.tarn.example or https://tarn.example/help/sizes/.',
  'See [the cart](https://shop.tarn.example/cart?id=7&lang=en) and [below](#sizes).',
  'See https://wiki.example/Mill_%28building%29 and https://doi.org/10.5555/tarn.2020.14.',
  'Write to [us](mailto:help@tarn.example?subject=Hi) at help@tarn.example.',
  'Call 020 7946 0123, +442079460123, +1 (212) 555-0142 or 8 495 123-45-67.',
  'Order #5512907 holds SKU tx48213, bought with code Spring-20.',
  'It has ISBN 0-306-40615-2.',
  'Run `curl https://other.example/TX-99999` first.\n\n```\nhttps://other.example\n```',
  'The phone costs 1 299 990 rubles, and its case is IP68-rated. In this case 25500 units ship.',
  'Give your number, e.g. AB-123456.',
  'Call between 2024-03-01 and 01.04.2024, or order 10000 units for 1 250 000 euros.',
  'In this case 2019-2020 was worse, with COVID-19, AES-256, ISO-27001 and Node.js.',
])('passes %s', async (text) => expect(await suspectsOf(text)).toEqual([]));
