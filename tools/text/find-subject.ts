import { type Tagged, tagWords } from './tag-words.ts';

/** What an English sentence is about. */
export interface Subject {
  text: string;
  /** The pronouns that could stand for it. */
  pronouns: string[];
  /** Those of them that could also stand for something else in the sentence. */
  contested: string[];
}

const NOUN_PHRASE =
  /^(?:The(?: [\p{L}-]+){1,4}|(?!(?:An?|Some|Many|Most|One|Each|All|No|Th(?:is|at|ese|ose|ere)|You|We|I)\b)\p{Lu}[\p{L}-]*(?: (?:\p{Lu}[\p{L}-]*|&|of(?= \p{Lu})))*)$/u;
const APPOSITION = /^(?:, (?:an?|the|who|which) [^,]{1,100},| \([^()]{1,60}\))/;
const PERSON = /(?:er|or|ist|ian|man|ent|wife|husband|son|friend|child|girl|boy)$/;
const LONGEST = 600;

const isNoun = (word: Tagged | undefined) => word?.tag === 'NOUN' || word?.tag === 'PROPN';
const isPlural = ({ text }: Pick<Tagged, 'text'>) => /[^sui']s$|^(?:people|children|men|women)$/i.test(text);

/** The subject, where it is a name or a short definite phrase that opens the sentence. */
export function findSubject(sentence: string): Subject | undefined {
  if (sentence.length > LONGEST) return undefined;
  const words = tagWords(sentence);
  const at = words.findIndex(
    ({ text, tag }, index) =>
      index > 0 && /^[^\p{Lu}&-]/u.test(text) && !/NOUN|PROPN|ADJ|DET/.test(tag) && text !== 'of',
  );
  const head = words[at - 1];
  if (!head || !isNoun(head)) return undefined;
  const text = sentence.slice(0, head.end);
  const predicateStart = head.end + (APPOSITION.exec(sentence.slice(head.end))?.[0].length ?? 0);
  const predicate = words.filter(({ start }) => start >= predicateStart);
  const verb = predicate.find(({ tag }) => tag !== 'ADV');
  const isNarrowed = /^The .*\b(?:of|other|same|first|second|latter|former|only)\b/.test(text);
  if (!NOUN_PHRASE.test(text) || isNarrowed || (verb?.tag !== 'VERB' && verb?.tag !== 'AUX')) return undefined;

  const isName = !text.startsWith('The ');
  const isMany = /^(?:are|were|have|do)$/.test(verb.text) || (isPlural(head) && !/s$/.test(verb.text));
  const pronouns = isMany ? ['they'] : isName || PERSON.test(head.text) ? ['it', 'he', 'she'] : ['it'];
  // "Is a museum" names the subject again.
  const rest = predicate.slice(/^(?:is|was|are|were)$/.test(verb.text) ? predicate.indexOf(verb) + 2 : 0);
  const isObject = (index: number) => !/^(?:in|at|on|near)$/.test(rest[index - 1]?.text ?? '');
  const hasPerson = rest.some(
    (word, index) =>
      (word.tag === 'PROPN' && !isNoun(rest[index - 1]) && isObject(index)) ||
      (word.tag === 'NOUN' && PERSON.test(word.text) && /DET|PRON/.test(rest[index - 1]?.tag ?? '')),
  );
  const rivals = {
    it: rest.some((word, index) => /^(?:an?|the|its|this|one)$/.test(word.text) && isObject(index)),
    they: rest.some((word) => isNoun(word) && isPlural(word)),
    he: hasPerson,
    she: hasPerson,
  };
  return { text, pronouns, contested: Object.entries(rivals).flatMap(([pronoun, has]) => (has ? pronoun : [])) };
}
