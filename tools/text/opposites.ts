import { conjugate } from './verbs.ts';
import { withCaseOf } from './with-case-of.ts';

/** Each entry sets the words before its slash against those after it. */
const TABLES = {
  quantifier: `all/some,no every/no always/never,sometimes often,frequently/rarely,seldom usually/rarely many/few
    everyone,everybody/nobody everything/nothing everywhere/nowhere both/neither majority/minority fully,completely/partly
    entirely/partially unlimited/limited with/without`,
  modal: `must/may required,mandatory,compulsory/optional allowed,permitted/prohibited,forbidden,banned possible/impossible
    likely/unlikely necessary/unnecessary able/unable eligible/ineligible certain/uncertain`,
  comparison: `more/less,fewer most/least higher/lower highest/lowest larger,bigger,greater/smaller largest,biggest/smallest
    longer,taller/shorter longest,tallest/shortest faster,quicker/slower fastest/slowest older/younger,newer
    oldest/youngest,newest earlier/later earliest/latest better/worse best/worst heavier/lighter heaviest/lightest
    stronger/weaker strongest/weakest cheaper/costlier cheapest/costliest warmer,hotter/colder,cooler hottest/coldest
    easier/harder wider/narrower deeper/shallower richer/poorer above/below over/under before/after maximum/minimum`,
  antonym: `high/low large,big,huge/small,tiny long/short fast,quick/slow quickly/slowly early/late good/bad excellent/terrible
    delicious,tasty/bland positive/negative positively/negatively strong/weak heavy/light hot/cold warm/cool wet/dry
    cheap,affordable/expensive easy/difficult simple/complex safe/dangerous,unsafe clean/dirty quiet/noisy,loud
    friendly/rude,unfriendly polite/impolite attentive/inattentive fresh/stale rich,wealthy/poor thick/thin wide/narrow
    deep/shallow soft/hard public/private indoor/outdoor indoors/outdoors inside/outside internal/external online/offline
    north/south east/west northern/southern eastern/western upper/lower first/last open/closed full/empty alive/dead
    guilty/innocent true/false legal/illegal common/rare permanent/temporary permanently/temporarily
    automatic/manual automatically/manually major/minor senior/junior male/female urban/rural domestic/foreign
    ancient/modern available/unavailable successful/unsuccessful effective/ineffective healthy/unhealthy happy/unhappy
    popular/unpopular known/unknown visible/invisible compatible/incompatible direct/indirect active/inactive
    valid/invalid similar/different satisfied/dissatisfied pleased/disappointed beneficial/harmful present/absent
    refundable/non-refundable profit/loss profits/losses victory/defeat success/failure surplus/deficit winner/loser
    advantage/disadvantage growth/decline praise/criticism risen/fallen buyer/seller`,
};
const VERB_PAIRS = `increase/decrease,reduce rise/fall,drop raise/lower grow/shrink win/lose gain/lose buy/sell open/close
  start,begin/end,stop accept,approve/reject,refuse allow,permit/forbid,prohibit include/exclude enable/disable add/remove
  support/oppose praise/criticize admit,confirm/deny improve/worsen strengthen/weaken succeed,pass/fail love,like/hate,dislike
  agree/disagree import/export lend/borrow hire/fire convict/acquit cause/prevent encourage/discourage lock/unlock
  connect/disconnect join/leave remember/forget survive/die expand/contract upgrade/downgrade`;

export type Opposition = keyof typeof TABLES;

const OPPOSITES = new Map<string, { kind: Opposition; words: Set<string> }>();

function enter(kind: Opposition, table: string, inflect = (word: string) => word): void {
  for (const entry of table.split(/\s+/)) {
    const [left = [], right = []] = entry.split('/').map((side) => side.split(',').map(inflect));
    for (const word of [...left, ...right]) {
      const known = OPPOSITES.get(word) ?? { kind, words: new Set<string>() };
      for (const other of left.includes(word) ? right : left) known.words.add(other);
      OPPOSITES.set(word, known);
    }
  }
}

for (const [kind, table] of Object.entries(TABLES)) enter(kind as Opposition, table);
for (const form of ['base', 'third', 'past', 'gerund'] as const)
  enter('antonym', VERB_PAIRS, (verb) => conjugate(verb)[form]);

/** English words that say the opposite, in the same form and case, the closest first. */
export function oppositesOf(word: string): string[] {
  return Array.from(OPPOSITES.get(word.toLowerCase())?.words ?? [], (other) => withCaseOf(word, other));
}

/** How the word differs from its opposites; undefined when it has none. */
export function oppositionOf(word: string): Opposition | undefined {
  return OPPOSITES.get(word.toLowerCase())?.kind;
}
