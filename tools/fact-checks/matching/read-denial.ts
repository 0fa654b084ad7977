/** A text without the words that only call it true or false. */
export interface Stance {
  core: string;
  isDenied: boolean;
}

const FALSE =
  'false|untrue|wrong|incorrect|fake(?: news)?|bogus|baseless|unfounded|nonsense|made up|fabricated|debunked|disproved|disproven|' +
  'an? (?:[\\w-]+ )?(?:myth|hoax|lie|fake|misconception|fabrication|urban legend|false (?:claim|rumou?r))';
const TRUE = 'true|correct|accurate|real|the case|a fact';
const HEDGE = '(?: (?:\\w+ly|just|all|in fact|long))?';
const IS = `(?:['’]s| (?:is|are|was|were|(?:has|have) been|turned out to be))`;
const VERDICT = `${IS}(?<not>n['’]t|${HEDGE} not)?${HEDGE} (?:(?<no>${FALSE})|${TRUE})`;
const STORY = '(?:claim|story|rumou?r|report|idea|notion|belief|myth|statement|assertion)s?';

const frame = (pattern: string) => new RegExp(`^(?:${pattern})[.!。]?$`, 'isu');
const FRAMES = [
  frame(`(?:it|this|that)${VERDICT}(?: (?:to (?:say|claim) )?that|:) (?<core>.+?)`),
  frame(`(?:the )?(?:[\\w-]+ )?${STORY} (?:that |saying |claiming )?(?<core>.{12,}?)[.,]?${VERDICT}`),
  frame(`(?<core>.+?)(?:[.!?,;:]["”]?| [-–—]+) ?(?:(?:but|no|well),? )?(?:that|this|it|which)(?: ${STORY})?${VERDICT}`),
  frame(`(?<no>${FALSE}|myth|hoax|not true|there is no truth (?:to|in) the ${STORY})(?:[:!.]| that) (?<core>.+?)`),
  frame(`(?<core>.+?)(?:[.?:]["”]?| [-–—]+) (?<no>${FALSE}|myth|hoax|not true)`),
  frame(`(?:no,|nope,|fact check:|(?:contrary to|despite) (?:[\\w-]+ ){0,2}${STORY},) (?<core>.+?)`),
  frame(
    '(?<no>(?:это )?(?:неправда|миф|неверно), что|es ist (?:falsch|ein Mythos|nicht wahr), dass|es stimmt nicht, dass|' +
      "il est faux que|il n['’]est pas vrai que|es (?:falso|mentira|un mito) que|no es (?:cierto|verdad) que) (?<core>.+?)",
  ),
  frame('(?<core>.+?)[，。]?这?是(?<no>谣言|假的|假消息|不实的)'),
];
/** "The moon landing is a hoax" may deny a claim, or be one. */
const BARE = frame(`(?:that )?(?<core>.+?)\\.?${VERDICT}`);
const CALLS_FALSE = /\b(?:hoax|myth|fake|lie\b|bogus|fabricat|made up)/i;
const MAX_FRAMES = 3;
const MAX_LENGTH = 1000;

/** Takes off "It is a myth that…" and its like. A closing "is a hoax" goes only beside a `claim` with no such word. */
export function readDenial(text: string, claim?: string): Stance {
  const mayBeClaim = claim === undefined || CALLS_FALSE.test(claim) || BARE.test(claim);
  const frames = mayBeClaim ? FRAMES : [...FRAMES, BARE];
  let stance = { core: text, isDenied: false };
  for (let round = 0; round < MAX_FRAMES && text.length <= MAX_LENGTH; round++) {
    const { core: rest }: Stance = stance;
    const found = frames.map((pattern) => pattern.exec(rest)?.groups).find(Boolean);
    if (!found?.core) break;
    const core = found.core.replace(/^["“](.*?)["”]?$/s, '$1').replace(/[\p{L}\p{N}]$/u, '$&.');
    stance = { core, isDenied: stance.isDenied !== (Boolean(found.no) !== Boolean(found.not)) };
  }
  return stance;
}
