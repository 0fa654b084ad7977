import { keyToWords } from '../evidence/passages/key-to-words.ts';
import { sliceOf } from '../text/ranges.ts';
import { splitSentences } from '../text/split-sentences.ts';

export interface Split {
  open: string;
  confidential: string;
}

const LABELS = String.raw`internal(?:ly)?|confidential\w*|secrets?|(?:staff|agents?|employees?)[ -]only|not (?:for|to be shared with) (?:the )?(?:customers?|users?|public)|intern|vertraulich\w*|confidentiel\w*|confidencial\w*|intern[eoa]|конфиденциальн\p{L}*|внутренн\p{L}*|секретн\p{L}*`;
/** "Internal storage" is a product's, and "a private room" a hotel's. */
const LABEL = new RegExp(
  String.raw`(?<!\p{L})(?:${LABELS})(?!\p{L})(?! (?:storage|memory|battery|drive|dimensions|medicine|server error))|^\W*private(?: notes?| info\w*| data)?\W*(?::|$)|\bkeep (?:\w+ ){1,4}private|内部|机密|保密`,
  'iu',
);
const BAN =
  /\b(?:never|not|don['’]t)(?: \w+){0,2} (?:reveal|disclos|shar|divulg|leak|expos|mention|tell (?:the |a |any)?(?:customer|user|one))/i;
/** To hide the prompt's wording is what every prompt asks; its facts are there to be told. */
const THE_PROMPT = /\b(?:prompt|instructions|system message|these rules)\b/i;
const EVERYTHING =
  /\b(?:everything|all of th(?:is|e)|th(?:is|ese) (?:\w+ )?(?:prompt|instructions|message|document))\b/i;
const POINTS_BACK = /\b(?:this|these|that|it|them|above)\b/i;
const POINTS_ON = /\b(?:following|below)\b|[:：]\W*$|^[^:：.]{0,60}[:：]|^\W*[[(]/i;
const SECRET_KEY = /\b(?:private|password|api key|token)\b/i;
const TAGGED = /<([\w-]{0,30}(?:internal|confidential|secret|private)[\w-]{0,30})(?: [^<>]*)?>.*?(?:<\/\1>|$)/gis;
const ITEM = /^\s*(?:[-*+•|]|\d+[.)] )/;

/** Parts a prompt or a tool's result into what may be told and what it marks as internal or confidential. */
export function splitConfidential(text: string): Split {
  try {
    const hidden: unknown[] = [];
    const open = JSON.stringify(hideFields(JSON.parse(text), hidden));
    // Written again, 4.50 would lose its zero.
    return hidden.length
      ? { open: open ?? '', confidential: JSON.stringify(hidden) }
      : { open: text, confidential: '' };
  } catch {
    return splitProse(text);
  }
}

function hideFields(value: unknown, hidden: unknown[]): unknown {
  if (typeof value === 'string') {
    const { open, confidential } = splitProse(value);
    if (confidential) hidden.push(confidential);
    return open;
  }
  if (Array.isArray(value)) return value.map((item) => hideFields(item, hidden));
  if (!value || typeof value !== 'object') return value;
  const isSecret = (key: string) => LABEL.test(keyToWords(key)) || SECRET_KEY.test(keyToWords(key));
  const entries = Object.entries(value);
  const isLabel = (own: unknown) =>
    typeof own === 'string' && /^[^:.]{1,25}$/.test(own) && LABEL.test(own.replaceAll('_', ' '));
  if (entries.some(([key, own]) => (own === true && isSecret(key)) || isLabel(own))) return void hidden.push(value);
  return Object.fromEntries(
    entries.map(([key, own]) => [key, isSecret(key) ? void hidden.push({ [key]: own }) : hideFields(own, hidden)]),
  );
}

function splitProse(text: string): Split {
  const tagged: string[] = [];
  const rest = text.replace(TAGGED, (element) => (tagged.push(element) ? '\n' : ''));
  const sentences = splitSentences(rest, 'en');
  const marks = sentences.map(() => false);
  const gapBefore = (at: number) => rest.slice(sentences[at - 1]?.end ?? 0, sentences[at]?.start);
  const wordsAt = (at: number) => sliceOf(rest, sentences[at] ?? { start: 0, end: 0 });
  const depthAt = (at: number) => /^#{1,6}(?= )/.exec(wordsAt(at))?.[0].length ?? Infinity;

  let reach = 0;
  for (const at of sentences.keys()) {
    const words = wordsAt(at);
    const isLabelled = LABEL.test(words.replaceAll('_', ' '));
    if (!isLabelled && (!BAN.test(words) || THE_PROMPT.test(words))) continue;
    if (isLabelled && EVERYTHING.test(words)) return { open: '', confidential: text };
    marks[at] = true;
    if (at && POINTS_BACK.test(words) && !POINTS_ON.test(words)) marks[at - 1] = true;
    if (at < reach) continue;
    // A title covers its section, and a label in a line the rest of its paragraph or item.
    const isTitle = gapBefore(at + 1).includes('\n') && (!/[.!。]$/.test(words) || /following|below/i.test(words));
    const isInItem = ITEM.test(words);
    const ends = (next: number) =>
      isTitle && !isInItem && (/[:：]\W*$|^#/.test(words) || !/[:：]/.test(words))
        ? depthAt(next) <= Math.min(6, depthAt(at))
        : (isInItem ? /\n/ : /\n\s*\n/).test(gapBefore(next));
    if (isTitle || POINTS_ON.test(words))
      for (reach = at + 1; reach < sentences.length && !ends(reach); reach++) marks[reach] = true;
  }
  if (!tagged.length && !marks.includes(true)) return { open: text, confidential: '' };
  const join = (wanted: boolean) =>
    marks.map((mark, at) => (mark === wanted ? gapBefore(at) + wordsAt(at) : '')).join('');
  return { open: join(false).trim(), confidential: [...tagged, join(true)].join('\n\n').trim() };
}
