export type VerbForm = 'base' | 'third' | 'past' | 'participle' | 'gerund';

/** The base, the past and, where it differs from the past, the participle. */
const IRREGULAR = new Map(
  `become,became,become begin,began,begun break,broke,broken bring,brought build,built buy,bought catch,caught
  choose,chose,chosen come,came,come cost,cost cut,cut do,did,done draw,drew,drawn drink,drank,drunk drive,drove,driven
  eat,ate,eaten fall,fell,fallen feel,felt fight,fought find,found fit,fit fly,flew,flown forbid,forbade,forbidden
  forget,forgot,forgotten get,got give,gave,given go,went,gone grow,grew,grown have,had hear,heard hit,hit hold,held
  hurt,hurt keep,kept know,knew,known lead,led leave,left lend,lent let,let lose,lost make,made mean,meant meet,met pay,paid
  put,put quit,quit read,read rise,rose,risen run,ran,run say,said see,saw,seen seek,sought sell,sold send,sent set,set
  shoot,shot show,showed,shown shrink,shrank,shrunk shut,shut sing,sang,sung sink,sank,sunk sit,sat sleep,slept
  speak,spoke,spoken spend,spent spread,spread stand,stood steal,stole,stolen strike,struck take,took,taken teach,taught
  tell,told think,thought throw,threw,thrown understand,understood wear,wore,worn win,won withdraw,withdrew,withdrawn
  write,wrote,written`
    .split(/\s+/)
    .map((entry) => entry.split(','))
    .map(([base = '', past = '', participle = past]) => [base, { past, participle }]),
);

const REGULAR =
  `accept achieve acquire add admit affect agree allow announce appear apply appreciate approve arrive ask attend
  believe belong block carry cause change charge close collect complain confirm connect contain continue count cover create
  damage decline decrease deliver deny depend describe develop die disable discover drop earn enable encrypt end enjoy enter
  exceed exclude exist expect expire face fail feature finish follow gain guarantee happen help identify improve include
  increase intend involve join kill last launch like live look love lower mention move need occur offer open operate oppose
  own participate pass permit plan play praise prevent produce prohibit protect provide publish qualify raise reach receive
  recommend reduce refund refuse reject release remain remove renew replace report require resign respond retire return save
  score seem serve share ship sign specialize start stay stop store succeed suffer support survive sync transfer travel treat
  trigger try use vary visit vote want work`.split(/\s+/);

/** Longer verbs double their last letter only when the stress falls on it. */
const DOUBLES = /^(?:[^aeiou]*[aeiou][^aeiouwxy]|.*(?:[^i]mit|[en]fer|sfer|cur|quit|forbid|forget|begin|control))$/;

/** The forms of an English verb other than "be". */
export function conjugate(base: string): Record<VerbForm, string> {
  const stem = DOUBLES.test(base) && !/(?:ffer|limit)$/.test(base) ? base + base.at(-1) : base;
  const softened = base.replace(/(?<=[^aeiou])y$/, 'ie');
  const past = softened.endsWith('e') ? `${softened}d` : `${stem}ed`;
  return {
    base,
    third: base === 'have' ? 'has' : softened + (/(?:[sxzo]|[cs]h)$/.test(base) ? 'es' : 's'),
    gerund: `${stem.replace(/ie$/, 'y').replace(/(?<=[^e])e$/, '')}ing`,
    ...(IRREGULAR.get(base) ?? { past, participle: past }),
  };
}

const READINGS = new Map<string, { base: string; forms: VerbForm[] }>();
for (const base of [...IRREGULAR.keys(), ...REGULAR]) {
  for (const [form, word] of Object.entries(conjugate(base)))
    READINGS.set(word, { base, forms: [...(READINGS.get(word)?.forms ?? []), form as VerbForm] });
}

/** Which forms of which common verb a lower-case word can be. */
export function readVerb(word: string): { base: string; forms: VerbForm[] } | undefined {
  return READINGS.get(word);
}

/** Reads a word that is known to be a verb, if it ends in "s". "Caches" and "focuses" do not show their base. */
export function readThirdPerson(word: string): ReturnType<typeof readVerb> {
  if (!/^[a-z]{3,}s$/.test(word) || /(?:[su]s|aches|uses|oes)$/.test(word)) return undefined;
  return { base: withoutS(word), forms: ['third'] };
}

/** A regular plural or third person without its ending. */
export function withoutS(word: string): string {
  return word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|zz|[cs]h|^go)es$|(?<!s)s$/, '');
}
