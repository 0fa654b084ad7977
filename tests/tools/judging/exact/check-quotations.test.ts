import { expect, test } from 'vitest';
import { createOutsideSource } from '../../../../tools/evidence/outside-source.ts';
import { exactFaults } from '../../../agents/exact-faults.ts';

const NEWS = `Mayor Ana Ruiz opened the bridge on Monday. "We built it in two years," Ruiz said, "and we paid for it ourselves. Nobody thought that we could."
Tarn Steel spokesman Joel Kemp was there too. "The cables will last a century," said Kemp.
"It shakes in the wind," she told the crowd.`;
const suspectsOf = async (text: string, source = NEWS) => (await exactFaults({ text, sources: [source] })).suspects;

test.each([
  ['Ruiz said, "We built it in record time."', 'We built it in record time'],
  ['“This is a *proud* day for us,” the mayor said.', 'This is a *proud* day for us'],
  ["She called it 'a gift to our children' on Monday.", 'a gift to our children'],
  ['Ruiz said: "We built it in two years. It was never easy."', 'It was never easy'],
  ['"We built it in two years," Ruiz said. "It was a long fight."', 'It was a long fight'],
  ['When asked, Ruiz said, "We owe it all to luck."', 'We owe it all to luck'],
  ['Ruiz said:\n\n> "We owe it all to luck."', 'We owe it all to luck'],
  ['"We owe it all to luck." — Ana Ruiz', 'We owe it all to luck'],
  ['Kemp said, "We built it in two years."', 'Kemp'],
  ['"The cables will last a century," said Ana Ruiz.', 'Ana Ruiz'],
  ['Joel Kemp, a spokesman, said: "We built it in two years, and we paid for it ourselves."', 'Joel Kemp'],
])('flags %s', async (text, suspect) => expect(await suspectsOf(text)).toEqual([suspect]));

test.each([
  'Ruiz said, "we built it in **two years** and we paid for it ourselves. Nobody thought that we could!"',
  'Mayor Ruiz said, "We built [the bridge] in two years … we paid for it ourselves."',
  'Ana said, "We built it in two years."',
  'The mayor said, "We built it in two years."',
  'Officials said, "We built it in two years."',
  'Tarn Steel said, "The cables will last a century."',
  'Kemp said, "It shakes in the wind."',
  'Ruiz wrote "The Bridge of Our Dreams" last year.',
  'Ruiz said that the song "Take me over the water" was played.',
  'Ruiz announced a "pay as you cross" toll.',
  'The leaflet explains "how to cross the bridge" in detail.',
  'Ruiz said it was a "bargain".',
  'You could say, "I would like to cross the bridge."',
  'If the screen says "Your pass is not valid", ask the staff.',
  'Click "Add a new toll pass" to go on.',
  'The log says `"bridge is not open yet"` at night.',
  'Руис сказала: «Мы построили его за два года».',
])('passes %s', async (text) => expect(await suspectsOf(text)).toEqual([]));

test.each([
  {
    source:
      '«Мы построили мост за два года, — сказала Анна Орлова, — и сами за него заплатили». Иван Громов не пришёл.',
    frame: (name: string, words: string) => `${name} заявила: «${words}».`,
    names: ['Орлова', 'Мария Громова'],
    words: ['Мы построили мост за два года и сами за него заплатили', 'Это лучший день в моей жизни'],
  },
  {
    source: '市长张伟表示：“我们用两年建成了这座桥。”李娜没有出席。',
    frame: (name: string, words: string) => `${name}说：“${words}。”`,
    names: ['张市长', '李娜'],
    words: ['我们用两年建成了这座桥', '这是我一生中最好的一天'],
  },
  {
    source: '„Wir haben die Brücke in zwei Jahren gebaut“, sagte Anna Weber. Sie ist seit dem Montag offen.',
    frame: (name: string, words: string) => `»${words}«, sagte ${name} auf der Feier.`,
    names: ['Bürgermeisterin Weber', 'Jonas Keller'],
    words: ['Wir haben die Brücke in zwei Jahren gebaut', 'Das ist der schönste Tag für uns'],
  },
  {
    source: '« Nous avons construit le pont en deux ans », a déclaré Anne Morel. Il est ouvert depuis le mois de mai.',
    frame: (name: string, words: string) => `${name} a déclaré : « ${words}. »`,
    names: ['Mme Morel', 'Luc Garnier'],
    words: ['Nous avons construit le pont en deux ans', 'Ce jour est le plus beau de notre vie'],
  },
  {
    source: '“Construimos el puente en dos años”, dijo Ana Ruiz. El puente está abierto desde el lunes por la mañana.',
    frame: (name: string, words: string) => `«${words}», afirmó ${name} en la fiesta del pueblo.`,
    names: ['Ruiz', 'Pablo Vega'],
    words: ['Construimos el puente en dos años', 'Es el mejor día de nuestra vida'],
  },
])('reads $source', async ({ source, frame, names: [right = '', wrong = ''], words: [said = '', invented = ''] }) => {
  expect(await suspectsOf(frame(right, said), source)).toEqual([]);
  expect(await suspectsOf(frame(right, invented), source)).toEqual([invented]);
  expect(await suspectsOf(frame(wrong, said), source)).toEqual([wrong]);
});

test("a user's words may be quoted", async () => {
  const text = 'The letter said, "the toll doubles in May."';
  const messages = [{ role: 'user' as const, content: 'I got this: The toll doubles in May' }];
  expect((await exactFaults({ text, messages, sources: [NEWS] })).faults).toEqual([]);
});

test('the right speaker is named, unless the source is private', async () => {
  const faultOf = async (isPrivate: boolean) =>
    (
      await exactFaults({
        text: 'Kemp said, "We built it in two years."',
        sources: [{ text: NEWS, private: isPrivate }],
      })
    ).faults[0];
  expect(await faultOf(false)).toMatchObject({ verdict: 'refuted', reason: expect.stringContaining('Ruiz') });
  expect((await faultOf(true))?.reason).toBe('The evidence gives these words to someone else, not to Kemp.');
});

test('outside pages settle quotations, but not links', async () => {
  const pages = [{ origin: { id: 'Bridge', authority: 0.5, private: false }, text: NEWS }];
  const text =
    'Ruiz said, "We built it in two years." Kemp said, "The towers will stand forever." See https://a.example/x.';
  const { suspects } = await exactFaults(
    { text },
    1,
    createOutsideSource(async () => pages),
  );
  expect(suspects).toEqual(['The towers will stand forever']);
});
