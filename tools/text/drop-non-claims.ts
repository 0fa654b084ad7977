import { countWords } from './sentence-shape.ts';
import type { Piece } from './split-pieces.ts';
import { slice } from './traced-text.ts';

const BELIEF =
  /\b(?:(?:many|some|most|people)(?: \w+){0,2} (?:believe|think|say|claim|assume)|(?:often|commonly|widely|sometimes) (?:said|believed|thought|claimed|assumed|hear)|(?:common|popular|widespread) (?:belief|claim|idea|assumption)|you (?:mentioned|said|(?:may|might)(?: have)? (?:heard|read|think))|legend has it)\b|многие (?:счита|дума|вер)|принято считать|(?:很多|许多|有)人(?:认为|以为)|viele (?:\S+ )?(?:glauben|denken)|beaucoup (?:de gens )?(?:pensent|croient)|much[oa]s? (?:\S+ )?(?:cree|piensa)/i;
const DENIAL = `(?:that|this|it)(?:(?:['’]s| is| was)(?: \\w+ly| just)? (?:an? (?:\\w+ )?(?:myth|misconception)|false|untrue|wrong|incorrect|not (?:\\w+ )?(?:true|right|correct|accurate|the case|so))| (?:is|was)n['’]t (?:\\w+ )?(?:true|right|correct|accurate|the case|so))|это (?:миф|не так|неправда|заблуждение)|这是(?:一?个)?(?:误解|误区|谣言)|das (?:ist (?:ein Mythos|falsch)|stimmt nicht)|c['’]est (?:un mythe|faux)|(?:eso )?es (?:un mito|falso)`;
const CONTRAST = '(?:but|however|yet|но|однако|aber|doch|mais|pero|但是?)';
const REJECTS_PREVIOUS = new RegExp(`^(?:${CONTRAST},? ?)?(?:${DENIAL})(?:[.!。！]$|[:;,，] ?| ?[–—] ?)`, 'i');
const CORRECTS_PREVIOUS =
  /^(?:(?:but|however),? )?(?:in fact|in reality|in truth|actually|на самом деле|其实|实际上|tatsächlich|en réalité|en realidad)/i;
const REJECTS_OWN_START = new RegExp(
  `[,;，] ?${CONTRAST},? ?(?:(?:${DENIAL})(?:[.!。！]$|[:;,，] ?| ?[–—] ?)|(?:in fact|in reality|actually),? )`,
  'i',
);

const SIGN_OFF =
  /^(?:(?:\w+ )?(?:regards|wishes|sincerely|faithfully)|sincerely yours|yours truly|best|cheers|(?:many |with )?thanks|thank you|с уважением|cordialement|atentamente|saludos),$|^(?:mit freundlichen grüßen|viele grüße),?$/i;

export const reportsBelief = (sentence: string) => BELIEF.test(sentence);

/** Leaves out the beliefs that the paragraph goes on to reject, and the lines that open and close a letter. */
export function dropNonClaims(pieces: Piece[]): Piece[] {
  const signOff = pieces.findIndex(({ text }) => SIGN_OFF.test(text));
  return pieces.flatMap((piece, index) => {
    const { text } = piece;
    const signs = signOff >= 0 && index >= signOff && countWords(text) <= 6 && !/[.\d]$/.test(text);
    if (signs || (/^(?:dear|hi|hello) .*,$/i.test(text) && countWords(text) <= 5)) return [];

    const next = pieces[index + 1]?.text ?? '';
    const believed = reportsBelief(text);
    if (believed && (REJECTS_PREVIOUS.test(next) || CORRECTS_PREVIOUS.test(next))) return [];
    if (REJECTS_PREVIOUS.exec(next)?.[0] === next) return [];
    const rejection = REJECTS_PREVIOUS.exec(text) ?? (believed ? REJECTS_OWN_START.exec(text) : null);
    if (!rejection) return [piece];
    const correction = slice(piece, rejection.index + rejection[0].length);
    return correction.text ? [{ ...piece, ...correction }] : [];
  });
}
