import type { Options } from 'mdast-util-from-markdown';
import { FactmendError } from '../../domain/errors.ts';

type Extension = NonNullable<Options['extensions']>[number];

/** In parser events looked back over. It allows about 2,500 links or citation marks in one paragraph. */
const BUDGET = 150_000_000;

const ITEM = String.raw`(?:[-+*]|\d{1,9}[.)]) `;
const BREAK = String.raw`(?:\r?\n|\r(?!\n))`;
/** What costs the parser a pass over the text each time that it occurs. */
const LIMITS: [what: string, most: number, pattern: RegExp][] = [
  ['lines', 20_000, /\S.*/g],
  [
    'separate quotes, lists and underlined headings',
    3000,
    new RegExp(
      String.raw`^[ \t]*(?:>|${ITEM}).*${BREAK}[ \t>]*${BREAK}(?![ \t]*${ITEM})|^[ \t>]*(?:=+|-+)[ \t]*$`,
      'gm',
    ),
  ],
  ['HTML declarations and unclosed comments', 200, /<[!?]/g],
];

/**
 * Refuses a text that would take the parser quadratic time. For each emphasis mark and bracket it looks back over the
 * paragraph so far; the extension given here matches nothing, and only adds that work up.
 */
export function limitMarkup(text: string): Extension {
  for (const [what, most, pattern] of LIMITS)
    if ((text.match(pattern)?.length ?? 0) > most) refuse(`more than ${most} ${what}; check it in parts`);

  let work = 0;
  const meter: NonNullable<Extension['text']>[string] = {
    tokenize(effects, _ok, nok) {
      let [mark, run] = [0, 0];
      effects.enter('data');
      const step: typeof nok = (code) => {
        mark ||= code ?? 0;
        if (code !== mark) return nok(code);
        // Each mark of a run can open a level of its own.
        work += this.events.length + 4 * run++;
        if (work > BUDGET)
          refuse('too many Markdown marks (* _ ~ [ ]) in a paragraph; split it, or put code in a fence');
        effects.consume(code);
        return step;
      };
      return step;
    },
  };
  return { text: Object.fromEntries(Array.from('*_~[]', (mark) => [mark.charCodeAt(0), meter])) };
}

function refuse(cause: string): never {
  throw new FactmendError('too-large', `The text has ${cause}`);
}
