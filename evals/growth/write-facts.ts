const SYLLABLES = 'ba ren ko lin tar vos mi dul se qua nor pi'.split(' ');
const THINGS = 'bridge library theatre stadium museum harbour station'.split(' ');
const HAN = '山川林田河江海城桥门东西';

/** The `at`th of endless different places. One in five is `told` with a wrong year. */
export function placeAt(at: number, told = false) {
  const digits = Array.from((at + 144).toString(12), (digit) => Number.parseInt(digit, 12));
  const name = digits.map((digit) => SYLLABLES[digit]).join('');
  return {
    name: `${name.charAt(0).toUpperCase()}${name.slice(1)}`,
    han: digits.map((digit) => HAN[digit]).join(''),
    thing: THINGS[at % THINGS.length] as string,
    year: 1800 + ((at * 37) % 200) + (told && at % 5 === 4 ? 3 : 0),
    seats: 100 + ((at * 7919) % 90_000),
  };
}

export type Place = ReturnType<typeof placeAt>;

export const FORMS = {
  sentence: ({ name, thing, year, seats }: Place) => `The ${name} ${thing} opened in ${year} and has ${seats} seats.`,
  chinese: ({ han, year, seats }: Place) => `${han}剧院于${year}年开放，共有${seats}个座位。`,
  row: ({ name, thing, year, seats }: Place) => `| ${name} ${thing} | ${year} | ${seats} |`,
  record: ({ name, thing, year, seats }: Place) => JSON.stringify({ name: `${name} ${thing}`, opened: year, seats }),
};

export const TABLE_HEAD = '| Place | Opened | Seats |\n|---|---|---|\n';

export function writeFacts(count: number, form = FORMS.sentence, told = false): string[] {
  return Array.from({ length: count }, (_, at) => form(placeAt(at, told)));
}

/** In paragraphs of five. */
export function toProse(sentences: string[]): string {
  return sentences.map((sentence, at) => sentence + (at % 5 === 4 ? '\n\n' : ' ')).join('');
}
