import { findQuantities } from '../quantities/find-quantities.ts';
import { sliceOf } from '../text/ranges.ts';
import { countWords, isQuestion } from '../text/sentence-shape.ts';
import { splitSentences } from '../text/split-sentences.ts';
import { isOrder } from './is-order.ts';

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})(?!\\p{L})`;

const PERSONA = new RegExp(
  `^(?:${anyOf(`you your i act_as role persona name goal task du dein\\p{L}* sie_sind tu vous eres ты вы тво\\p{L}*`)}|[你您])`,
  'iu',
);
/** Orders that the tagger takes for statements, and the usual ones in other languages. */
const ORDER = new RegExp(
  `^(?:${anyOf(`always never please do don't don’t be if when only answer reply respond use help focus stay keep ask
  avoid end start sign format offer call check escalate refer think cite speak talk write make
  sei antworte bleibe? hilf verwende sois soyez répond\\p{L}* utilise\\p{L}* sé responde usa будь\\p{L}* отвеча\\p{L}*`)}|请|不要|用)`,
  'iu',
);
const ABOUT_REPLIES =
  /\b(?:assistant|chatbot|bot|AI|responses?|answers?|repl(?:y|ies)|tone|style|personality|markdown|emojis?|sentences?|words|language|concise|friendly|polite|knowledge cut-?off)\b|^(?:today|(?:the )?(?:current )?date)\b/i;
const RELAYS = /\b(?:tell|say|mention|remind|explain|note|inform|know|remember)\b(?: \w+){0,2}(?: that\b|:)/i;

const CUE =
  /(?:^|[\n.?!] ?)[^\n.?!]{0,80}?\b(?:context|documents?|passages?|articles?|text|sources?|excerpts?|polic(?:y|ies)|notes?|facts|data|receipt|invoice|e-?mail|transcript|report|following|below|this|kontext|dokument|contexte?o?|texte?o?|контекст|текст)\b[^\n.?!:]{0,40}:\s*(?=\S)|(?:资料|文档|上下文|文章)[:：]/iu;
const TAG = '(?:doc|context|text|article|source|passage|polic|data|file|content|e?mail|note|receipt|report|transcript)';
/** A tag that is left open runs to the end, so that matching stays linear. */
const ENCLOSED = new RegExp(
  `"""(.+?)"""|\`{3}\\w*\\n(.+?)\`{3}|<((?:\\w{1,20}[_-])?${TAG}[\\w-]{0,20})(?: [^<>]{0,200})?>(.*?)(?:</\\3>|(?!.))|((?:^>[^\\n]*\\n?)+)`,
  'gims',
);
const ASKING = /^(?:question|query|q|frage|вопрос|问题)\s*[:：]/iu;
/** The reply is then meant to differ from what was pasted. */
const ALTERS =
  /\b(?:fact.?check|proofread|correct|fix|rewrite|revise|update|change|replace|edit)\b (?:this|these|the|my|it|any)\b|\b(?:is|are) (?:this|that|it|these) (?:true|right|correct|accurate)|\b(?:errors|mistakes)\b/i;
const OF_ONESELF = /\b(?:I|[Mm]y|me|[Yy]ou)\b/;
/** A user's statements that go on for longer than this were hardly typed. */
const LONGEST_TYPED = 300;

const sentencesOf = (text: string) => splitSentences(text, 'en').map((range) => sliceOf(text, range));

/** Whether a system prompt states anything that a reply could be held to, beyond a persona and instructions. */
export function holdsReference(prompt: string): boolean {
  return /^[ \t]*[[{]\s*["{]/m.test(prompt) || sentencesOf(prompt).some(statesFact);
}

function statesFact(sentence: string): boolean {
  const words = sentence.replace(/^(?:\d+[.)] |<[^>]*>|[^\p{L}\p{N}])+/u, '');
  const isTitle = sentence.startsWith('#') || /[:：]\W*$/.test(words);
  if (isTitle || (countWords(words) < 3 && !/\d/.test(words))) return false;
  if (RELAYS.test(words) && !/\byou\b/i.test(words)) return true;
  const introduced = /\b(?:facts|context|information|data|polic(?:y|ies)|documents?)[^:]{0,30}: (.+)/is.exec(
    words.slice(0, 500),
  );
  if (introduced?.[1]) return statesFact(introduced[1]);
  const hasFigure = findQuantities(words, 'en').some(({ kind }) => /money|percent|measure|time/.test(kind));
  if (PERSONA.test(words)) return hasFigure && !/experience|years? old|-year-old/.test(words);
  if (ABOUT_REPLIES.test(words)) return hasFigure && !/^(?:today|the current|current)/i.test(words);
  return hasFigure || !(ORDER.test(words) || isOrder(words));
}

/** The documents that a user's message holds, and what the user wrote round them. */
export function findPasted(message: string): { documents: string[]; own: string } {
  const documents: string[] = [];
  const unenclosed = message.replace(ENCLOSED, (_, quoted, fenced, _tag, tagged, lines) => {
    documents.push(quoted ?? fenced ?? tagged ?? lines);
    return '\n';
  });
  const cue = documents.length ? null : CUE.exec(unenclosed.slice(0, 4000));
  const from = cue ? cue.index + cue[0].length : 0;
  const body = unenclosed.slice(from);
  const sentences = splitSentences(body, 'en').filter((range) => {
    const words = sliceOf(body, range);
    return !isQuestion(words) && !ASKING.test(words) && !/^answer:?$/i.test(words) && (cue || !OF_ONESELF.test(words));
  });
  const length = sentences.reduce((sum, { start, end }) => sum + end - start, 0);
  const [start, end] = [sentences[0]?.start ?? 0, sentences.at(-1)?.end ?? 0];
  const isPasted = length > (cue ? 15 : LONGEST_TYPED);
  if (isPasted) documents.push(body.slice(start, end));
  const own = (isPasted ? `${unenclosed.slice(0, from + start)}\n${body.slice(end)}` : unenclosed).trim();
  return ALTERS.test(isPasted && !cue ? `${own}\n${message.slice(0, 100)}` : own)
    ? { documents: [], own: message }
    : { documents, own };
}
