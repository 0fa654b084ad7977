import { expect, it } from 'vitest';
import { readWikitext } from '../../../../tools/evidence/wikipedia/read-wikitext.ts';

it.each([
  ['It covers 2×10<sup>6</sup> km<sup>2</sup>.', 'It covers 2×10⁶ km².'],
  ['It weighs {{val|3.2|e=-5|u=kg}} in all.', 'It weighs 3.2×10⁻⁵ kg in all.'],
  ['Here a < b and c > d &minus; e.', 'Here a < b and c > d − e.'],
  ['桥很长。它很旧。', '桥很长。它很旧。'],
  ['It has:\n* a [[Tower|tower]]\n* a gate', 'It has:\n\n- a tower\n- a gate'],
  ['Lead.\n== Notes ==\n=== Old ===\nGone.\n== Legacy ==\nKept.', 'Lead.\n\n== Legacy ==\nKept.'],
  ['Corvane is a name.\n{{disambiguation}}', ''],
])('reads %j', async (wikitext, text) => {
  expect(await readWikitext(wikitext, 'Page')).toBe(text);
});
