/** How a language spells 0 to 99. Reading uses the same spellings, so the two cannot drift apart. */
interface Spelling {
  small: string;
  /** From twenty. */
  tens: string;
  join(tens: string, unit: string, n: number, spell: (n: number) => string): string;
}

const SPELLINGS: Record<string, Spelling> = {
  en: {
    small:
      'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
    tens: 'twenty thirty forty fifty sixty seventy eighty ninety',
    join: (tens, unit) => `${tens}-${unit}`,
  },
  ru: {
    small:
      'ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать',
    tens: 'двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто',
    join: (tens, unit) => `${tens} ${unit}`,
  },
  zh: {
    small: '零 一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九',
    tens: '二十 三十 四十 五十 六十 七十 八十 九十',
    join: (tens, unit) => tens + unit,
  },
  de: {
    small:
      'null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn',
    tens: 'zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig',
    join: (tens, unit) => `${unit.replace('eins', 'ein')}und${tens}`,
  },
  fr: {
    small:
      'zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept dix-huit dix-neuf',
    tens: 'vingt trente quarante cinquante soixante soixante-dix quatre-vingts quatre-vingt-dix',
    join(tens, unit, n, spell) {
      const rest = tens.endsWith('-dix') ? spell(10 + (n % 10)) : unit;
      return tens.replace(/-dix$|s$/, '') + (n % 10 === 1 && n < 80 ? ' et ' : '-') + rest;
    },
  },
  es: {
    small:
      'cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve',
    tens: 'veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa',
    join: (tens, unit, n) =>
      n < 30
        ? `veinti${unit.replace('dos', 'dós').replace('tres', 'trés').replace('seis', 'séis')}`
        : `${tens} y ${unit}`,
  },
};

/** Whole numbers below a hundred. */
export function spellNumber(n: number, language: string): string | undefined {
  const spelling = SPELLINGS[language];
  if (!spelling || !Number.isInteger(n) || n < 0 || n > 99) return undefined;
  const spell = (small: number) => spelling.small.split(' ')[small] ?? '';
  if (n < 20) return spell(n);
  const tens = spelling.tens.split(' ')[Math.floor(n / 10) - 2] ?? '';
  return n % 10 ? spelling.join(tens, spell(n % 10), n, spell) : tens;
}

const IRREGULAR_ORDINALS: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

export function spellEnglishOrdinal(n: number): string | undefined {
  return spellNumber(n, 'en')?.replace(
    /[a-z]+$/,
    (last) => IRREGULAR_ORDINALS[last] ?? `${last.replace(/y$/, 'ie')}th`,
  );
}

/** Spellings that `spellNumber` does not give: cases, genders and hundreds. */
export function otherNumberWords(language: string): [word: string, value: number][] {
  const words = expand(OTHER_FORMS[language] ?? '');
  if (language !== 'ru') return words;
  for (let n = 5; n <= 80; n += n < 20 ? 1 : 10) {
    const word = spellNumber(n, 'ru') ?? '';
    const genitive = word
      .replace('ь', 'и')
      .replace('восеми', 'восьми')
      .replace(/(ь|(?<=десят))$/, 'и');
    words.push([genitive, n]);
  }
  return words;
}

const OTHER_FORMS: Record<string, string> = {
  ru: `одна,одно,одну,одного,одной,одном,одним=1 полтора,полторы,полутора=1.5 две,двух,двум,двумя,двое=2
    трёх,трех,трём,трем,тремя,трое=3 четырёх,четырех,четырём,четырем,четырьмя,четверо=4 пятью=5 шестью=6 десятью=10
    сорока=40 девяноста=90 сто,ста=100 двести,двухсот=200 триста,трёхсот,трехсот=300 четыреста,четырёхсот,четырехсот=400
    пятьсот,пятисот=500 шестьсот,шестисот=600 семьсот,семисот=700 восемьсот,восьмисот=800 девятьсот,девятисот=900`,
  zh: '〇=0 两,兩=2',
  de: 'ein,eine,einen,einem,einer,eines=1 anderthalb,eineinhalb=1.5 zweieinhalb=2.5 dreieinhalb=3.5',
  fr: 'une=1 quatre-vingt=80 septante=70 nonante=90',
  es: `un,una=1 veintiún,veintiuna=21 cien,ciento=100 doscientos,doscientas=200 trescientos,trescientas=300
    cuatrocientos,cuatrocientas=400 quinientos,quinientas=500 seiscientos,seiscientas=600 setecientos,setecientas=700
    ochocientos,ochocientas=800 novecientos,novecientas=900`,
};

function expand(table: string): [string, number][] {
  return table.split(/\s+/).flatMap((entry) => {
    const [words = '', value] = entry.split('=');
    return value ? words.split(',').map((word): [string, number] => [word, Number(value)]) : [];
  });
}

/** The stems of the first ordinals, and the endings that they take. */
const ORDINALS: Record<string, [stems: string, endings: string]> = {
  ru: [
    'перв втор трет четвёрт,четверт пят шест седьм восьм девят десят',
    'ый ой ий ая ья ое ье ого ьего ом ьем ую ью ым ьей',
  ],
  de: ['erst zweit dritt viert fünft sechst siebt acht neunt zehnt', 'e en er es em'],
  fr: ['premi deuxi troisi quatri cinqui sixi septi huiti neuvi dixi', 'er ère ème'],
  es: ['primer segund tercer cuart quint sext séptim octav noven décim', 'o a '],
};

export function ordinalWords(language: string): [word: string, value: number][] {
  if (language === 'en') return Array.from({ length: 99 }, (_, n) => [spellEnglishOrdinal(n + 1) ?? '', n + 1]);
  const [stems, endings] = ORDINALS[language] ?? [];
  if (!stems || !endings) return [];
  return stems
    .split(' ')
    .flatMap((forms, index) =>
      forms
        .split(',')
        .flatMap((stem) => endings.split(' ').map((ending): [string, number] => [stem + ending, index + 1])),
    );
}
