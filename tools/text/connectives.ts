import type { Range, Replacement } from '../../domain/text.ts';

/** A `linking` word needs the sentence before it; an `additive` one needs only something before it. */
export interface Connective extends Replacement {
  kind: 'linking' | 'additive';
}

const CONNECTIVES = {
  linking: {
    withComma: `however|yet|still|instead|rather|so|therefore|thus|hence|consequently|accordingly|nevertheless|nonetheless
      |conversely|similarly|likewise|specifically|as a result|as such|for (?:example|instance|this reason)|(?:in|by) contrast
      |on the (?:other hand|contrary|flip side|downside)|that (?:being )?said|even so|despite (?:this|that)|because of (?:this|that)
      |in (?:other words|particular|fact|turn)|например|напротив|наоборот|с другой стороны|таким образом|следовательно|в частности
      |cependant|toutefois|pourtant|néanmoins|ainsi|en revanche|par (?:contre|exemple|conséquent)|en effet|sin embargo|no obstante
      |en cambio|por (?:ejemplo|(?:lo )?tanto|otro lado|el contrario)|como resultado|en consecuencia`,
    bare: `but|therefore|однако|но|зато|поэтому|тем не менее|mais|c['’]est pourquoi|pero|por eso|así que|aber`,
    chinese: '然而|但是|但|不过|可是|因此|所以|例如|比如|相反|另一方面',
    german: `jedoch|allerdings|dennoch|trotzdem|deshalb|deswegen|daher|somit|folglich|andererseits|dagegen|stattdessen
      |zum beispiel|beispielsweise`,
  },
  additive: {
    withComma: `additionally|also|furthermore|moreover|besides|plus|meanwhile|alternatively|in addition|then|next|finally|lastly
      |after that|кроме того|более того|наконец|de plus|en outre|par ailleurs|ensuite|enfin|además|asimismo|finalmente`,
    bare: 'and|также|затем',
    chinese: '此外|另外|而且|同时|其次|最后(?=[，,])',
    german: 'außerdem|zudem|darüber hinaus|ferner|zusätzlich|schließlich',
  },
};
const list = (words: string) => `(?:${words.replace(/\n */g, '')})`;
const PATTERNS = Object.entries(CONNECTIVES).map(([kind, { withComma, bare, chinese, german }]) => ({
  kind: kind as Connective['kind'],
  plain: new RegExp(
    `^(?:${list(withComma)}(?=[*_]{0,3},)|${list(bare)}(?=[*_]{0,3}[ ,])(?! not |,? (?:pas|no|не) \\S+[.!])|${list(chinese)})`,
    'iu',
  ),
  // The verb stands second, so the subject takes the place of the connective.
  inverted: new RegExp(`^${list(german)} `, 'iu'),
}));
const VERB_AND_SUBJECT =
  /^(\p{Ll}+) (e[sr]|[sS]ie|man|wir|(?:d(?:er|ie|as)|eine?) (?:\p{Ll}+ )?\p{Lu}[\p{L}-]+)(?= (?!(?:de[rs]|eine[rs]|vo[nm]|und|oder) )[\p{Ll}\d]|[.!])/u;
const INNER = {
  linking:
    /, (?:however|therefore|for (?:example|instance)|on the other hand|однако|cependant|sin embargo),(?= )| (?:jedoch|allerdings)(?= )/u,
  additive: /(?<!\bbut(?: \p{L}+)?) (?:also|также|également|también|außerdem)(?= \p{Ll})/u,
};
const FIRST_CLAUSE = /^[^\n.,;:!?"“«`]{1,60}(?:, [^\n.,]{1,20}, )?/;
const REACH = 200;

/** The deletion of the connective that opens the words at `offset`. The next word still needs its capital. */
export function openingConnective(text: string, offset: number): Connective | undefined {
  const words = text.slice(offset, offset + REACH);
  for (const { kind, plain, inverted } of PATTERNS) {
    const word = plain.exec(words)?.[0];
    const opener = word && openerAt(text, { start: offset, end: offset + word.length });
    if (opener) return { kind, ...opener, replacement: '' };
    const front = inverted.exec(words)?.[0];
    const [both, verb, subject] = (front && VERB_AND_SUBJECT.exec(words.slice(front.length))) || [];
    if (front && both)
      return { kind, start: offset, end: offset + front.length + both.length, replacement: `${subject} ${verb}` };
  }
  return undefined;
}

/** Whether a connective that needs the sentence before opens the words at `offset`, even one that cannot be dropped. */
export function opensWithLink(text: string, offset: number): boolean {
  const words = text.slice(offset, offset + REACH);
  return PATTERNS.some(
    ({ kind, plain, inverted }) => kind === 'linking' && (plain.test(words) || inverted.test(words)),
  );
}

/** The deletion of a connective after the subject: "The pool, however, is", "It also has". */
export function innerConnective(text: string, offset: number): Connective | undefined {
  const clause = FIRST_CLAUSE.exec(text.slice(offset, offset + REACH))?.[0] ?? '';
  for (const kind of ['linking', 'additive'] as const) {
    const match = INNER[kind].exec(clause);
    if (match)
      return { kind, start: offset + match.index, end: offset + match.index + match[0].length, replacement: '' };
  }
  return undefined;
}

/** An opening word with its comma, the space after it and any emphasis of its own; undefined if no word follows. */
export function openerAt(text: string, { start, end }: Range): Range | undefined {
  const [tail = '', early = '', late = ''] =
    /^([*_]{1,3}(?![\p{L}\d]))?[,，]?([*_]{1,3}(?= ))? *(?=[*_"“«[`$£€]{0,4}[\p{L}\d])/u.exec(
      text.slice(end, end + 20),
    ) ?? [];
  const marks = early + late;
  const isParted = tail || /\p{sc=Han}/u.test(text.charAt(end));
  return isParted && text.endsWith(marks, start) ? { start: start - marks.length, end: end + tail.length } : undefined;
}

/** Widens an edit of a sentence's first words, so that the sentence starts with a capital again. */
export function withCapital(text: string, { start, end, replacement }: Replacement): Replacement {
  if (replacement) return { start, end, replacement: replacement.charAt(0).toUpperCase() + replacement.slice(1) };
  // "iPhone" and addresses keep their small letter.
  const [opening = ''] = /^[*_"“«[]{0,4}\p{Ll}(?!\p{L}*(?:\p{Lu}|[.:]\S*\p{L}))/u.exec(text.slice(end, end + 40)) ?? [];
  return { start, end: end + opening.length, replacement: opening.toUpperCase() };
}
