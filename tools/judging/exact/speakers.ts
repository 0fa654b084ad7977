import { findNames } from '../../text/find-names.ts';
import { sliceOf } from '../../text/ranges.ts';
import { findWords } from '../../text/words.ts';
import { anyOf, SAYS } from './cues.ts';

const SPEECH = new RegExp(SAYS, 'giu');
/** What may stand between a name and its verb: "Ana Ruiz, the mayor, has also said". */
const BEFORE_VERB = /^(?:, [^,]{1,60},)?(?: (?:has|had|also|later|then|once|a|ha|также|позже))* $/u;
/** "the Mayor" is a role, and in "a lawyer for Ruiz" someone else speaks. */
const NOT_THE_SPEAKER = new RegExp(
  `${anyOf('the an? of for from at to with and der die das von für und le la de du et el del y из от и')} $`,
  'iu',
);
const COLLECTIVE = new RegExp(`s$|^${anyOf('police staff management everyone nobody government research')}$`, 'iu');
const CHINESE_NAME =
  /[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭萧田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾韦邹孟熊秦邱薛]\p{sc=Han}{1,2}$/u;
const JOINS_TWO = new RegExp(`[.;!?\\n]|${anyOf('and or with to told и с und mit et avec y con')}`, 'iu');

/**
 * The speakers that two attributions name, when both plainly name one and they are not the same. `context` is the
 * source round the quotation, which shows what is a name and which names belong together.
 */
export function findRivalSpeakers(claimed: string, actual: string, context: string, language: string) {
  const [ours, theirs] = [claimed, actual].map((attribution) => speakerOf(attribution, context, language));
  if (!ours || !theirs) return undefined;
  const [ourKey, theirKey] = [surnameOf(ours, language), surnameOf(theirs, language)];
  const holds = (text: string, key: string) => findWords(text, language).some(({ term }) => isForm(term, key));
  if (holds(actual, ourKey) || holds(claimed, theirKey)) return undefined;
  return language !== 'zh' && areOne(ourKey, theirKey, context, language) ? undefined : { ours, theirs };
}

function speakerOf(attribution: string, context: string, language: string): string | undefined {
  const verbs = [...attribution.matchAll(SPEECH)];
  const [verb] = verbs;
  // "Ruiz said that Kemp told her" has two speakers.
  if (!verb || verbs.length > 1) return undefined;
  const before = attribution.slice(0, verb.index);
  if (language === 'zh') return CHINESE_NAME.exec(before)?.[0];

  const verbEnd = verb.index + verb[0].length;
  const isInverted = /^[\s,–—-]*(?:a |ha )?$/.test(before);
  const name = findNames(attribution, language).find(({ start, end }) =>
    isInverted
      ? start > verbEnd && /^ (?:\p{Lu}\p{L}{1,12}\.? |\p{Ll}{3,15} )?$/u.test(attribution.slice(verbEnd, start))
      : end < verb.index && BEFORE_VERB.test(attribution.slice(end, verb.index)),
  );
  if (!name || NOT_THE_SPEAKER.test(attribution.slice(0, name.start))) return undefined;
  if (/^(?:['’]s|, (?:who|which) )/.test(attribution.slice(name.end))) return undefined;
  const text = sliceOf(attribution, name);
  if (text.includes(' ')) return text;
  // A capital that opens a sentence proves nothing: "Officials said".
  const isProper = name.start > 0 || new RegExp(`\\p{L} ${text.replace(/\P{L}/gu, '.')}`, 'u').test(context);
  return !/^\p{Lu}+$/u.test(text) && (isProper || (language === 'en' && !COLLECTIVE.test(text))) ? text : undefined;
}

function surnameOf(name: string, language: string): string {
  return findWords(name, language).at(language === 'zh' ? 0 : -1)?.term ?? '';
}

/** A short name keeps its case ending in its term. */
function isForm(term: string, key: string): boolean {
  return term === key || (Math.min(term.length, key.length) > 2 && (term.startsWith(key) || key.startsWith(term)));
}

/** Whether the source puts the names side by side, as in "Ana Ruiz" or "Tarn's spokesman Kemp". */
function areOne(a: string, b: string, context: string, language: string): boolean {
  const words = findWords(context, language);
  return words.some((word, at) => {
    const other = isForm(word.term, a) ? b : isForm(word.term, b) ? a : undefined;
    const near = other && words.slice(at + 1, at + 7).find(({ term }) => isForm(term, other));
    return near && !JOINS_TWO.test(context.slice(word.end, near.start));
  });
}
