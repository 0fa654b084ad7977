import type { Replacement, Sentence } from '../../domain/text.ts';
import { sliceOf } from './ranges.ts';
import { UNVERIFIED, unverifiedMark } from './unverified-mark.ts';

interface Style {
  beforeStop: boolean;
  spaced: boolean;
}

const IS_MARKED = new RegExp(UNVERIFIED, 'iu');
const OWN_CITATION = /(?:\[\^?\d{1,3}(?:, ?\d{1,3})*\])+(?![:(])/;
/** A stop that also closes an abbreviation cannot be parted from its word. */
const ABBREVIATED =
  /(?:(?<![\p{L}\d'’°])\p{L}|\b(?:etc|inc|ltd|co|corp|jr|sr|st|ave|al|ph\.d|usw|bzw)| (?:руб|др|гг))\.$/iu;
const CHINESE = /[\p{sc=Han}。！？）”》]/u;
/** How far round a sentence its line is read. */
const REACH = 2000;

/** The insertion that marks a sentence as unverified; undefined when it is marked already or has no safe place. */
export function markSentence(block: string, sentence: Sentence, language: string): Replacement | undefined {
  if (IS_MARKED.test(sliceOf(block, sentence.range))) return undefined;
  return insert(block, sentence, unverifiedMark(language), { beforeStop: false, spaced: language !== 'zh' });
}

/**
 * The insertion that cites sources after a sentence with no citation mark. Only labels of one to three digits are
 * written. The whole `answer` shows the style, and which numbers it has defined as links of its own.
 */
export function citeSentence(
  block: string,
  sentence: Sentence,
  labels: readonly string[],
  answer = block,
): Replacement | undefined {
  const numbers = [...new Set(labels)].filter((label) => /^\d{1,3}$/.test(label) && !answer.includes(`[${label}]:`));
  const citesByName = /\[[^\]\s]{1,60}\][.!。]?$/.test(sentence.statement.slice(-64));
  if (!numbers.length || sentence.citations.length || citesByName) return undefined;

  const own = OWN_CITATION.exec(answer);
  const lead = own ? answer.slice(Math.max(0, own.index - 6), own.index) : '';
  const separator = /, ?/.exec(own?.[0] ?? '')?.[0] ?? '][';
  return insert(block, sentence, `[${numbers.join(separator)}]`, {
    beforeStop: !/[.!。！]["”»*_]* ?$/.test(lead),
    spaced: own ? /\s$/.test(lead) : !CHINESE.test(sentence.statement.slice(-3)),
  });
}

function insert(block: string, sentence: Sentence, mark: string, { beforeStop, spaced }: Style) {
  const { range, kind, links } = sentence;
  const tail = block.slice(Math.max(range.start, range.end - 20), range.end);
  const stop = ABBREVIATED.test(tail) ? '' : /[ \u00a0\u202f]?(?<![.!?\\])[.!。！;,；]$/.exec(tail)?.[0];
  // A lead-in must still end in its colon, and a heading in bold must stay all bold.
  const kept = /[ \u00a0\u202f]?[:：][*_]*$/.exec(tail) ?? (kind === 'heading' ? /[*_]{2,}$/.exec(tail) : null);
  const at = range.end - (kept?.[0] ?? (beforeStop && !/&#?\w+;$/.test(tail) ? stop : '') ?? '').length;

  const paragraph =
    block
      .slice(Math.max(0, at - REACH), at)
      .split(/\n[ \t]*\r?\n/)
      .at(-1) ?? '';
  const isInCode = paragraph.replace(/(`+)(?!`).*?[^`]\1(?!`)/gs, '').includes('`');
  // A lone "1." would become a list item.
  if (isInCode || /(?:^|\n)[ \t>]*\d+[.)]$/.test(paragraph)) return undefined;
  // Without a space, the brackets would join an address, a link, a picture or an escape.
  const joinsLeft = /[\]!\\]/.test(block.charAt(at - 1)) || links.some((link) => link.range.end >= at - 1);
  const joinsRight = /[([]/.test(block.charAt(at));
  return { start: at, end: at, replacement: (spaced || joinsLeft ? ' ' : '') + mark + (joinsRight ? ' ' : '') };
}
