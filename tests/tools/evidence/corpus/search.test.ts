import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openTables } from '../../../../src/open-tables.ts';
import { matchChunks } from '../../../../tools/evidence/corpus/match-chunks.ts';
import { CORPUS } from '../../../../tools/evidence/corpus/schema.ts';
import { onEachBackEnd } from '../../../support/back-ends.ts';
import { createLibrary, toLines, writeDump } from '../../../support/documents.ts';

onEachBackEnd((backEnd) => {
  async function openWith(name: string, content: string) {
    const library = createLibrary({ [name]: content }, backEnd());
    await library.add(name);
    const find = (statement: string, query = {}, options = {}) =>
      library.find({ statement, topics: [], language: 'en', ...query }, options);
    return {
      ...library,
      find,
      titles: async (...args: Parameters<typeof find>) => (await find(...args)).map(({ origin }) => origin.title),
    };
  }

  const LANGUAGES = [
    ['en', 'The bridges were painted by volunteers.', 'who paints a bridge'],
    ['ru', 'На берегу реки построили новую библиотеку.', 'река'],
    ['zh', '北京是中国的首都。', '首都在哪里'],
    ['de', 'Die Hunde der Königin leben seit Jahren auf dem Schloss.', 'Hund'],
    ['fr', 'Les élèves de la ville ont visité le musée des chats.', 'un eleve'],
    ['es', 'Los gatos de la alcaldesa viven en el ayuntamiento.', 'un gato'],
  ];

  test.each(LANGUAGES)('%s is found by other forms of its words', async (language, text, words) => {
    const { quotes } = await openWith('a.jsonl', toLines(...LANGUAGES.map(([, text]) => ({ text }))));
    expect(await quotes(words, { language })).toEqual([text]);
  });

  test('a named document comes first, by title, alias, topic or question, in any case or inflection', async () => {
    const { titles, find } = await openWith(
      'a.jsonl',
      toLines(
        { title: 'Gossip', text: 'The Big Apple was founded in 1624, some say, and Big Apple tours are sold.' },
        { title: 'New York City', aliases: ['Big Apple'], text: 'It has five boroughs.' },
        { title: 'York', text: 'It lies on the Ouse.' },
        { title: 'Москва', text: 'Это столица страны.' },
        { title: '长城', text: '它很长。' },
      ),
    );
    expect((await find('The Big Apple was founded in 1624.'))[0]).toMatchObject({
      named: 'Big Apple',
      origin: { title: 'New York City', aliases: ['Big Apple'] },
    });
    expect((await titles('It was founded in 1624.', { topics: ['big apple'] }))[0]).toBe('New York City');
    expect((await titles('In 1624.', { question: 'When was New York City founded?' }))[0]).toBe('New York City');
    expect(await find('Он жил в Москве.', { language: 'ru' })).toMatchObject([{ named: 'Москве' }]);
    expect(await find('他参观了长城。', { language: 'zh' })).toMatchObject([{ named: '长城' }]);
  });

  test('of namesakes, the one whose text fits comes first', async () => {
    const { titles } = await openWith(
      'a.jsonl',
      toLines(
        { title: 'Mercury (element)', text: 'It is a liquid metal.' },
        { title: 'Mercury (planet)', text: 'It orbits the Sun in 88 days.' },
      ),
    );
    expect(await titles('Mercury orbits in 90 days.')).toEqual(['Mercury (planet)', 'Mercury (element)']);
    expect(await titles('Mercury is a metal.')).toEqual(['Mercury (element)', 'Mercury (planet)']);
  });

  test("a dump's redirects are aliases, its infoboxes and tables are read, and its other pages are not", async () => {
    const box = '{{Infobox settlement\n| population_total = 5,120\n}}\n';
    const table = '\n{| class="wikitable"\n! Year !! Mayor\n|-\n| 2020 || Ida Berg\n|}';
    const { find, quotes, corpus } = await openWith(
      'wiki.xml',
      writeDump(
        { title: 'Old Bexby', redirect: 'Bex &amp; Arn', text: '#REDIRECT [[Bex &amp; Arn]]' },
        { title: 'Ida Berg', redirect: 'Bex &amp; Arn', text: '#REDIRECT [[Bex &amp; Arn#Mayors]]' },
        { title: 'Bex &amp; Arn', text: `${box}It is a town.\n${table}` },
        { title: 'Bex', text: 'Bex may refer to:\n* a town\n{{disambiguation}}' },
        { title: 'Talk:Bex', ns: 1, text: 'Is it a town?' },
      ),
    );
    expect(await corpus.list()).toMatchObject([{ documents: 1 }]);
    expect(await find('Old Bexby is big.')).toMatchObject([
      { named: 'Old Bexby', origin: { aliases: ['Old Bexby'], url: 'https://wiki.example/wiki/Bex_%26_Arn' } },
    ]);
    expect((await quotes('population'))[0]).toBe('population total: 5,120');
    expect((await quotes('mayor in 2020'))[0]).toContain('Ida Berg');
  });

  test('a long document gives only a few of its passages, and the right ones', async () => {
    const lines = Array.from({ length: 5000 }, (_, at) => `Valve ${at} of the pump is tested every ${at % 9} weeks.`);
    const { find } = await openWith('manual.txt', lines.join('\n'));
    const [{ passages }] = await find('The manual says that valve 4321 is tested weekly.');
    expect(passages.length).toBeLessThan(200);
    expect(passages).toContainEqual(expect.objectContaining({ quote: lines[4321], position: 4321 }));
  });

  test('a long document does not crowd out a short one', async () => {
    const long = Array.from({ length: 1000 }, (_, at) => `Staff get paid leave under rule ${at}.`).join('\n');
    const { titles } = await openWith(
      'a.jsonl',
      toLines({ title: 'Long', text: long }, { title: 'Memo', text: 'Staff get no leave.' }),
    );
    expect(await titles('Staff get paid leave.')).toEqual(['Long', 'Memo']);
  });

  test('a request may keep to some collections, which must exist', async () => {
    const { add, write, quotes } = await openWith('a.jsonl', toLines({ title: 'Oslo', text: 'Oslo has 40 desks.' }));
    write('b.md', 'Lima has 12 desks.');
    await add('b.md', { collection: 'peru' });
    expect(await quotes('desks in Oslo', { collections: ['peru'] })).toEqual(['Lima has 12 desks.']);
    await expect(quotes('desks', { collections: ['chile'] })).rejects.toThrow(/"chile"/);
  });

  test('common terms add to what rare ones found, and find by themselves when there are no rare ones', async () => {
    const texts = ['red car', 'red bus', 'blue car'].map((text) => ({ text }));
    const store = openTables((await openWith('a.jsonl', toLines(...texts))).place, CORPUS);
    const term = (form: string, count: number) => ({ forms: [form], count, weight: 1, rarity: 1 });
    const [blue, red, car] = [term('blue', 1), term('red', 1e5), term('car', 2e5)];
    const match = async (terms: (typeof red)[], named = []) =>
      Object.fromEntries(await store.read((tables) => matchChunks(tables, terms, named, { terms: [], chunks: 1e6 })));
    expect(await match([red, car])).toEqual({ 1: 2 });
    expect(await match([blue, red, car])).toEqual({ 1: 2, 3: 2 });
    expect(await match([red, car], [{ first: 2, chunks: 3 }])).toEqual({ 1: 2, 2: 1, 3: 1 });
    await store.close();
  });

  test('a word, a title or a redirect may be longer than an index takes', async () => {
    const long = fc.sample(fc.constantFrom(...'bcdfghklmnpq'), { seed: 1, numRuns: 9000 }).join('');
    const { titles } = await openWith(
      'wiki.xml',
      writeDump({ title: long, text: `Oslo has ${long} desks.` }, { title: 'Fjord', redirect: long, text: '' }),
    );
    expect([await titles('desks'), await titles('Fjord')]).toEqual([[long], [long]]);
  });

  test('any text can be stored and searched for, and none is syntax', async () => {
    const { find, add, write, quotes } = await openWith('a.jsonl', toLines({ text: 'Oslo has 40 desks.' }));
    const syntax = fc.constantFrom(
      '"',
      "'",
      '*',
      ' NOT ',
      ' NEAR(',
      'text:',
      '^',
      '-',
      '_1',
      '\0',
      '\ud800',
      '\u0301',
      '\\',
    );
    const texts = fc
      .array(fc.oneof(syntax, fc.string({ unit: 'binary' })), { maxLength: 8 })
      .map((parts) => parts.join(''));
    const samples = fc.sample(texts, { seed: 1, numRuns: 150 });
    write('b.jsonl', toLines(...samples.map((text) => ({ title: text, aliases: [text], text: `Zebra ${text}` }))));
    expect((await add('b.jsonl')).failed).toEqual([]);
    for (const text of samples) {
      const found = await find(`${text} NOT Oslo desks`, { question: text }, { limit: 100 });
      expect(found.flatMap(({ passages }) => passages.map(({ quote }) => quote))).toContain('Oslo has 40 desks.');
    }
    expect(await quotes('Osl* OR desk^')).toEqual(['Oslo has 40 desks.']);
    expect(await quotes('Osl*')).toEqual([]);
  });
});
