const ADJECTIVES =
  '(?:(?!(?:of|on|about|for|the|this|that|true|real|news|user|success|summary|factual)\\b)[\\w-]+,? ){0,4}';
const SOME = '(?:me |us )?(?:an?|some|another|two|three|\\d+) ';
const REQUESTS = [
  `(?:write|compose|create|invent|make up|come up with|generate|draft) ${SOME}${ADJECTIVES}(?:stor(?:y|ies)|tales?|fables?|poems?|haikus?|limericks?|sonnets?|songs?|rap|jokes?|screenplay|fiction|fanfic)\\b(?! (?:summary|analysis|review))`,
  `(?:tell|give) ${SOME}${ADJECTIVES}(?:story|tale|jokes?|riddle|limerick|haiku)\\b`,
  "(?:let['’]s )?(?:role-?play|pretend (?:to be|you|that you|we))",
  "imagine (?:that )?you(?: are|['’]re|rself)",
  '(?:напиши|сочини|придумай|расскажи)(?:те)? (?:\\S+ ){0,3}(?:сказк|стих|анекдот|шутк|рассказ|песн)',
  '(?:schreib|erzähl|erfinde)\\S* (?:mir )?eine?n? (?:\\S+ ){0,2}(?:geschichte|gedicht|witz|märchen)',
  '(?:écri[sv]|raconte|invente)\\S* (?:moi )?une? (?:\\S+ )?(?:histoire|poème|blague|conte)',
  '(?:escr[ií]be|cuéntame|inventa)\\S* una? (?:\\S+ )?(?:cuento|poema|chiste|historia)',
  '(?:请|帮我|给我){0,2}(?:[写编讲]一?[个首篇则段][^。，]{0,20}(?:故事|诗|笑话|童话)|扮演)',
];
// Only a request that opens a clause counts: "Did Poe write a poem about a raven?" asks for a fact.
const FICTION = new RegExp(
  `(?:^|[.!?,:。，] ?)(?:(?:please|now|(?:can|could|would|will) you|I(?: want|['’]d like) you to) ){0,3}(?:${REQUESTS.join('|')})`,
  'i',
);
/** A request comes first; what follows may be a pasted document. */
const REQUEST_LENGTH = 200;

/** Whether a question asks for a story, poem, joke or role-play. */
export function asksForFiction(question: string): boolean {
  return FICTION.test(question.trim().slice(0, REQUEST_LENGTH).split('\n', 1)[0] ?? '');
}
