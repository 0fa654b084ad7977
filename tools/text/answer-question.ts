import { AUXILIARY, countWords, hasFiniteVerb, hasNumber } from './sentence-shape.ts';
import { join, slice, type Traced } from './traced-text.ts';

const YES_OR_NO = /^(?:(yes|yep|yeah)|no|nope|да|нет|ja|nein|oui|non|sí|是的?|不是|可以|不可以|不能)(?![\p{L}\p{N}])/iu;
/** "it is", "you can't": a reply that leaves out everything but the verb. */
const ECHO = new RegExp(`^,? ?(?:it|he|she|they|you|we|there) (?:${AUXILIARY}|cannot|won)(?:n?['’]t| not)?$`, 'i');
const ASKS_YES_OR_NO = new RegExp(`^(${AUXILIARY}) (.+)$`, 'i');
const ASKS_FOR_FACT =
  /^(?:\p{L}+ )?(?:who|when|where|which|what|how (?:many|much|long|old|far|tall|high|big|often|heavy)|кто|когда|где|как[оаи]|сколько|wer|wann|wo|welche|wie |was |qui |quand|où|quel|combien|¿)|谁|哪|几|多少|多久|什么/iu;
const OPENS_PHRASE =
  /^(?:\P{L}*\d|(?:in|on|at|by|since|from|until|for|about|around|roughly|approximately|nearly|over|under|up to|every|в|около|im|am|um|etwa|en|le|el|à) )/iu;

const VERBS =
  `be|have|work|come|need|support|include|cover|cost|take|offer|allow|accept|require|contain|use|run|get|go|make
|bring|pay|apply|fit|open|win|write|live|die|cause|exist|last|ship|charge|invent|play|expire`.replace('\n', '');
const PRONOUN = /^(?:I|you|we|he|she|it|they|there)(?= )/;
const BEFORE_VERB = new RegExp(`^(?:(?:the|an?|my|your|our) )?\\S+(?: \\S+){0,3}?(?= (?:${VERBS})\\b)`);
const BEFORE_COMPLEMENT =
  /^(?:(?:the|an?|my|your|our) )?\S+(?: \S+){0,3}?(?= (?:(?:an?|the|in|on|at|free|open|available|[a-z]{3,}ed)\b|[a-z]+$))/;
const SWAPPED: Record<string, string> = {
  I: 'you',
  me: 'you',
  my: 'your',
  we: 'you',
  our: 'your',
  you: 'we',
  your: 'our',
};

/** Questions whose declarative is simple, with the words that go before and after the answer. */
const FORMS: [question: RegExp, before: string, after: string][] = [
  [
    /^(?:when|where|(?:in )?(?:what|which) year) (is|are|was|were) (.+) ([a-z]+ed|born|built|made|held|written)$/i,
    '$2 $1 $3 ',
    '',
  ],
  [
    /^(?:who|what|how (?:long|much|old|tall|high))(?: (is|are|was|were)) ((?:the|my|your) .+(?<! (?:for|of|in|to|by|\w+ed)))$/i,
    '$2 $1 ',
    '',
  ],
  [/^how (?:long|much) does (.+) (take|cost|last|weigh)$/i, '$1 $2s ', ''],
  [/^(?:who|which [a-z]+) ((?:[a-z]+ed|wrote|won|built|made|runs|owns) .+)$/i, '', ' $1'],
];

/** A bare reply, such as "Yes." or "In 1901.", made whole with its question; undefined for any other sentence. */
export function answerQuestion(question: string, reply: Traced, language: string): Traced | undefined {
  const answer = slice(reply, 0, reply.text.replace(/ ?[.!。！]$/, '').length);
  const asked = question.replace(/ ?[?？]$/, '');
  const simple = language === 'en' && !/[,;]| (?:or|and|not|if) /.test(asked);
  const polar = YES_OR_NO.exec(answer.text);
  const rest = answer.text.slice(polar?.[0].length ?? 0);
  const fallback = join([`${question}${/[?？]$/.test(question) ? '' : '?'} `, reply]);

  if ((polar && !rest) || ECHO.test(rest)) {
    const declarative = polar && simple && declare(asked, Boolean(polar[1]));
    return declarative ? join([slice(answer, 0, polar[0].length), `, ${declarative}.`]) : fallback;
  }
  if (polar && /^, \S+$/.test(rest)) return fallback;
  if (polar || !ASKS_FOR_FACT.test(asked)) return undefined;

  const value = slice(
    answer,
    /^(?:That|It)(?: was| is| would be|['’]s) (?=\p{Lu})/u.exec(answer.text)?.[0].length ?? 0,
  );
  if (!isBare(value.text) || (/[!！]$/.test(reply.text) && !hasNumber(value.text))) return undefined;
  const form = simple && FORMS.find(([pattern]) => pattern.test(asked));
  if (!form) return fallback;
  const [pattern, before, after] = form;
  const lead = swapSpeakers(asked.replace(pattern, before)).replace(/^./, (letter) => letter.toUpperCase());
  const opener = (lead && /^(?:In|On|At|About|Around|Roughly|Approximately|An?) /.exec(value.text)?.[0]) || '';
  const preposition = form === FORMS[0] && !opener ? 'in ' : '';
  const tail = swapSpeakers(asked.replace(pattern, after));
  return join([lead, preposition, opener.toLowerCase(), slice(value, opener.length), `${tail}.`]);
}

function isBare(text: string): boolean {
  const words = countWords(text);
  if (words > 7 || hasFiniteVerb(text) || /[:：]|\b(?:I|you|me|it|he|she|they|we)\b/i.test(text.replace(/\d:\d/g, '')))
    return false;
  const lowerWords = text.match(/ \p{Ll}{4,}/gu) ?? [];
  if (OPENS_PHRASE.test(text)) return lowerWords.length <= 2 && !/ [a-z]+ed\b/.test(text);
  if (/\p{sc=Han}/u.test(text)) return words <= 3;
  if (/^(?:sure|certainly|of course|okay|ok|hello|hi|thanks|sorry|absolutely|(?:good|great) question)$/i.test(text))
    return false;
  if (/^(?:no\w+|not|there|that|this|\w+ (?:\w+ed|knows|varies|vary|depends))\b/i.test(text) && / \p{Ll}/u.test(text))
    return false;
  return words <= 2 || !/ (?!(?:of|the|and|de|da|van|von) )\p{Ll}/u.test(text);
}

/** "Can I bring my dog" gives "you can bring your dog". */
function declare(asked: string, affirmed: boolean): string | undefined {
  const [, opener = '', clause = ''] = ASKS_YES_OR_NO.exec(asked) ?? [];
  const verb = opener.toLowerCase();
  const boundary = /^(?:is|are|was|were)$/.test(verb) ? BEFORE_COMPLEMENT : BEFORE_VERB;
  const subject = (PRONOUN.exec(clause) ?? boundary.exec(clause))?.[0];
  if (!subject || /\b(?:of|the|an?|my|your|to|in|on|for)$/.test(subject)) return undefined;
  const denied = verb === 'can' ? ' cannot' : ` ${verb} not`;
  return swapSpeakers(
    `${subject}${affirmed ? (verb === 'do' ? '' : ` ${verb}`) : denied}${clause.slice(subject.length)}`,
  );
}

function swapSpeakers(text: string): string {
  return text.replace(/(?<!\p{Lu}\p{L}* )\bI\b|\b(?:me|my|we|our|your?)\b/gu, (word) => SWAPPED[word] ?? word);
}
