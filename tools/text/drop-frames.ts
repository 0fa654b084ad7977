import { type Traced, without } from './traced-text.ts';

const GIVEN = '(?:provided|given|available|above|retrieved|supplied|structured|JSON)';
const KIND =
  '(?:passages?|context|data|information|documents?|documentation|sources?|texts?|articles?|(?:search )?results|excerpts?)';
// V8 copies a group for each repeat that it must have, or may have up to three: {0,4} compiles ten times as fast.
const ONE_SOURCE = `(?:(?:the|these|this|your|my) )?(?:${GIVEN} ){0,4}${KIND}(?: \\d{1,2}(?:(?:,? and|,) (?:passage )?\\d{1,2}){0,5})?(?: (?:you )?${GIVEN})?`;
const SOURCE = `${ONE_SOURCE}(?: (?:in|from) ${ONE_SOURCE})?`;
const CREDIT = `(?:according to|based (?:solely |only )?on|as per|as (?:stated|mentioned|noted|described|shown|indicated) in) ${SOURCE}`;

const OPENING_FRAMES = [
  `${CREDIT}[,:]`,
  `(?:from|in|per) ${SOURCE},`,
  `${SOURCE} (?:also )?(?:states?|says?|mentions?|notes?|indicates?|explains?|shows?) that`,
  "it(?: is|['’]s) (?:also )?(?:worth noting|important to note) that",
  '(?:please )?note that',
  '(?:согласно|судя по) (?:\\p{L}+ )?(?:данным|документ|источник|текст|контекст)\\p{L}*,?',
  "(?:según|selon|d[’']après) (?:el|la|los|las|le|les) (?:text|document|context|fuente|source|informa|datos|données)\\p{L}*(?: \\p{L}+)?,",
];
const INTERJECTIONS = `sure|certainly|of course|absolutely|yes|no|well|okay|ok|oh|actually|in fact|unfortunately|however|additionally
|furthermore|moreover|also|in addition|overall|in summary|in short|in conclusion|finally|therefore|да|нет|конечно|ja|nein|oui|non|sí|claro`;
const OPENING = new RegExp(
  `^(?:(?:${OPENING_FRAMES.join('|')}) |(?:${INTERJECTIONS.replace('\n', '')})(?:, | ?[–—] ?| - )|(?:是的|不是|好的|当然)，|根据[^，。]{0,8}(?:资料|信息|文档|内容|上下文)，){0,4}(?!^)(?=.*[\\p{L}\\p{N}])`,
  'giu',
);
const CLOSING = new RegExp(`,? ${CREDIT}(?=[.:]?$)|, ${CREDIT},| \\(${CREDIT}\\)`, 'giu');

/** Drops the words that only say where a statement comes from or tie it to the conversation. */
export function dropFrames(sentence: Traced): Traced {
  return without(without(sentence, OPENING), CLOSING);
}
