import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitPassages } from '../../../../tools/evidence/passages/split-passages.ts';

const origin = { id: '1', authority: 0.5, private: false };
const split = (text: string, language = 'en') => splitPassages({ origin, text }, language);
const read = (text: string, language = 'en') =>
  split(text, language).map((passage) => (passage.heading ? `[${passage.heading}] ` : '') + passage.text);

describe('prose and Markdown', () => {
  it('gives a passage for each sentence, with its exact words', () => {
    expect(split('Dr. Vale **opened** it in 1901. See [the map](https://x.test/a_(b)).')).toMatchObject([
      {
        origin,
        position: 0,
        heading: '',
        quote: 'Dr. Vale **opened** it in 1901.',
        text: 'Dr. Vale opened it in 1901.',
      },
      { origin, position: 1, heading: '', quote: 'See [the map](https://x.test/a_(b)).', text: 'See the map.' },
    ]);
  });

  it('keeps signs that are not markup', () => {
    const text = 'Set max_retry_count to 2*3*4 if a < b, and write to <jo@x.test> about List<String>.';
    expect(read(text)).toEqual([text]);
  });

  it.each(['## Returns', '== Returns ==', 'Returns\n-------', '**Returns**\n', 'Returns'])(
    'reads %j as a heading',
    (line) => {
      expect(read(`Welcome.\n\n${line}\nYou have 30 days.`)).toEqual([
        'Welcome.',
        'Returns',
        '[Returns] You have 30 days.',
      ]);
    },
  );

  it('puts list items under their lead-in and their parent', () => {
    expect(read('# Pro\nIt includes:\n\n- Support\n  - by phone\n- Five seats\n\nAsk us.').slice(2)).toEqual([
      '[Pro, It includes] Support',
      '[Pro, It includes, Support] by phone',
      '[Pro, It includes] Five seats',
      '[Pro] Ask us.',
    ]);
  });

  it('joins wrapped lines and keeps fields apart', () => {
    const wrapped = 'The ferry that serves the northern islands was built by Hanna\r\nOrlo in 1962.';
    expect(read(`${wrapped}\r\nWeight: 90 t\r\nCrew: 4`)).toEqual([
      wrapped.replace('\r\n', ' '),
      'Weight: 90 t',
      'Crew: 4',
    ]);
  });

  it('cuts a long sentence at a clause', () => {
    const sentence = `${'the tide rose over the wall, '.repeat(40)}and fell.`;
    const parts = read(sentence);
    expect(parts.join(' ')).toBe(sentence);
    expect(parts.every((part) => part.length <= 400 && /[,.]$/.test(part))).toBe(true);
  });

  it('splits Chinese', () => {
    expect(read('桥建于1901年。它长三百米。', 'zh')).toEqual(['桥建于1901年。', '它长三百米。']);
  });
});

describe('tables', () => {
  it.each([
    '| Branch | Saturday |\n|:--|--:|\n| Millbrook | 09:00-13:00 |',
    'Branch | Saturday\n--- | ---\nMillbrook | 09:00-13:00',
    'Branch,Saturday\n"Millbrook",09:00-13:00',
    'Branch\tSaturday\nMillbrook\t09:00-13:00',
    '<table><tr><th>Branch<th>Saturday<tr><td><p>Millbrook</p><td>09:00-13:00</table>',
  ])('spells out the headers of %j', (table) => {
    expect(read(table).at(-1)).toBe('Branch: Millbrook; Saturday: 09:00-13:00');
  });

  it('keeps columns in line past empty cells and quoted delimiters', () => {
    expect(read('sku,size,unit_price,note\nA1,,20,"big, ""red"""').at(-1)).toBe(
      'sku: A1; unit price: 20; note: big, "red"',
    );
    expect(read('| a | b | c |\n|-|-|-|\n| x \\| y | | z |').at(-1)).toBe('a: x | y; c: z');
  });

  it('names the row over each part of a long one', () => {
    const passages = read(`| Plan | Terms |\n|-|-|\n| Pro | ${'It renews every year. '.repeat(30)}|`);
    expect(passages.at(-1)).toBe('[Pro, Terms] It renews every year.');
  });

  it('takes a lead-in only from just above', () => {
    const table = '| a | b |\n|-|-|\n| 1 | 2 |';
    expect(read(`Fees:\n\n${table}`).at(-1)).toBe('[Fees] a: 1; b: 2');
    expect(read(`Bring:\n- a pen\n\n${table}`).at(-1)).toBe('a: 1; b: 2');
  });

  it('does not take prose with commas for a table', () => {
    expect(read('Dear Ann, hello\nThanks, Bo')).toEqual(['Dear Ann, hello', 'Thanks, Bo']);
  });
});

describe('HTML', () => {
  it('drops markup, comments, scripts and styles', () => {
    const html =
      '<style>p{}</style><h1>Tea &amp; cake</h1><!-- draft --><script>a<b</script><p>We <b>open</b>\n at 9.</p>' +
      '<ul><li><p>Caf&eacute;</p></li></ul>';
    expect(read(html)).toEqual(['Tea & cake', '[Tea & cake] We open at 9.', '[Tea & cake] Café']);
    expect(split(html)[1]?.quote).toBe('We <b>open</b>\n at 9.');
  });

  it('keeps neighbouring tables apart', () => {
    const html = '<table><tr><th>A</th><th>B</th></tr></table><table><tr><th>Born</th><td>1900</td></tr></table>';
    expect(read(html).at(-1)).toBe('Born: 1900');
  });

  it('keeps the Markdown round a piece of HTML', () => {
    expect(read('# Fees\n<!-- old -->\n- Entry is <b>free</b>\n- x <y')).toEqual([
      'Fees',
      '[Fees] Entry is free',
      '[Fees] x <y',
    ]);
  });
});

describe('JSON', () => {
  it('reads a record in words, under its name and path', () => {
    const record = {
      name: 'The Grey Gull',
      cuisine: ['Fish', 'Grill'],
      hours: { Monday: 'closed', Tuesday: '17:00-22:00' },
      attributes: { OutdoorSeating: true, take_away: false, WiFi: null },
      review_info: [
        { stars: 5 },
        { review_text: `The "special" was cold. ${'We waited a long time for it. '.repeat(6)}` },
      ],
    };
    expect(read(JSON.stringify(record, null, 2)).slice(0, 5)).toEqual([
      '[The Grey Gull] name: The Grey Gull; cuisine: Fish, Grill',
      '[The Grey Gull, hours] Monday: closed; Tuesday: 17:00-22:00',
      '[The Grey Gull] outdoor seating: yes; take away: no; WiFi: unknown',
      '[The Grey Gull, review 1] stars: 5',
      '[The Grey Gull, review 2] The "special" was cold.',
    ]);
    expect(split(JSON.stringify(record))[4]?.quote).toBe('The \\"special\\" was cold.');
  });

  it('keeps the spelling of numbers', () => {
    expect(read('{"price": 4.50, "id": 12345678901234567890}')).toEqual(['price: 4.50; id: 12345678901234567890']);
  });

  it('reads JSON Lines and JSON inside a text, and a broken line as text', () => {
    expect(read('Stock follows.\n{"inStock":true}\n{"name":"Lamp"}\n{"a":\n```json\n{\n  "qty": 2\n}\n```')).toEqual([
      'Stock follows.',
      '[record 1] in stock: yes',
      '[Lamp] name: Lamp',
      '{"a":',
      '[record 3] qty: 2',
    ]);
  });
});

describe('any input', () => {
  const options = { seed: 7, numRuns: 300 };
  const marks = [
    '\n',
    '\n\n',
    ' ',
    '. ',
    ', ',
    '|',
    '\t',
    '# ',
    '- ',
    '== ',
    '**',
    '"',
    ':',
    '{',
    '[',
    '😀',
    '|-|-|\n',
  ];
  const documents = (extra: string[]) =>
    fc
      .array(fc.oneof(fc.constantFrom(...marks, ...extra), fc.constant(null)), { maxLength: 150, size: 'max' })
      .map((parts) => parts.map((part, index) => part ?? `Word${index}x`).join(''));

  it('quotes exactly, in order, and drops no word', () => {
    const tags = ['<p>', '</p>', '<li>', '<tr>', '<td>', '<th>', '</table>', '<br>', '&amp;'];
    fc.assert(
      fc.property(fc.oneof(documents([]), documents(tags)), (text) => {
        const passages = split(text);
        let from = 0;
        for (const { quote } of passages) {
          from = text.indexOf(quote, from);
          expect(quote !== '' && from >= 0).toBe(true);
        }
        const all = passages.map((passage) => passage.text).join(' ');
        for (const word of text.match(/Word\d+x/g) ?? []) expect(all).toContain(word);
      }),
      options,
    );
  });

  it('drops no JSON value', () => {
    const leaf = fc.stringMatching(/^[a-z]{3,8}$/);
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie('value')), fc.dictionary(fc.string(), tie('value'))),
    }));
    const leaves = (node: any): string[] => (typeof node === 'string' ? [node] : Object.values(node).flatMap(leaves));
    fc.assert(
      fc.property(value, (data) => {
        const all = read(JSON.stringify([data])).join(' ');
        for (const word of leaves(data)) expect(all).toContain(word);
      }),
      { ...options, numRuns: 100 },
    );
  });

  it.each([
    ['prose', '', 'The ferry left at nine. ', ''],
    ['Markdown', '', '## Head\n\nSome **bold** text.\n\n- an item\n\n', ''],
    ['rows', 'a,b,c\n', 'x,12,some words\n', ''],
    ['JSON', '[', '{"name":"Lamp","inStock":true},', '1]'],
    ['JSON Lines', '', '{"name":"Lamp","inStock":true}\n', ''],
    ['HTML', '', '<p>The ferry left at <b>nine</b>.</p>', ''],
    ['nested arrays', '', '[', ''],
    ['nested objects', '', '{"a":', ''],
    ['nested elements', '</p>', '<div>', 'x'],
    ['one word', '', 'a', ''],
    ['spaces', 'a', ' ', 'b'],
    ['stars', '', '*a ', ''],
    ['pipes', '', '|', 'a'],
    ['empty cells', '</p>', '<td>', 'x'],
  ])('splits a megabyte of %s in bounded passages and time', (_, head, unit, tail) => {
    const text = head + unit.repeat(1_000_000 / unit.length) + tail;
    const started = process.cpuUsage();
    const passages = split(text);
    expect(process.cpuUsage(started).user).toBeLessThan(5_000_000);
    expect(passages.length).toBeGreaterThan(0);
    expect(passages.every((passage) => passage.text.length <= 400)).toBe(true);
  });
});

describe('a table as a spreadsheet exports it', () => {
  const rows = ['room: Oslo; seats: 40', 'room: Bex; seats: 8'];

  it.each([
    'room,seats,\nOslo,40,\nBex,8,',
    'room;seats\r\nOslo;40\r\n \r\n;\r\nBex;8',
    'room,seats\nOslo,40\n\nBex,8',
    'Rooms in 2026,\n,\nroom,seats\nOslo,40\nBex,8',
    'sep=,\nroom,seats\nOslo,40\nBex,8',
  ])('keeps its headers: %j', (text) => {
    expect(
      split(text)
        .slice(-2)
        .map((passage) => passage.text),
    ).toEqual(rows);
  });

  it.each(['Sadly, it is closed.', 'town,people\nArn,900'])('ends before %j', (after) => {
    expect(split(`room,seats\nOslo,40\n\n${after}`).at(-1)?.text).not.toContain('room');
  });
});
