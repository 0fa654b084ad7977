/** A pattern for any of some whole words; "_" stands for a space and "*" for any ending. Chinese needs no edges. */
export function anyOf(words: string): string {
  const all = words.trim().split(/\s+/);
  const isHan = (word: string) => /\p{sc=Han}/u.test(word);
  const spaced = all
    .filter((word) => !isHan(word))
    .join('|')
    .replaceAll('_', ' ')
    .replaceAll('*', '\\p{L}{0,8}');
  return `(?:${[`(?<!\\p{L})(?:${spaced})(?!\\p{L})`, ...all.filter(isHan)].join('|')})`;
}

/** Words that report speech. The bare English verb is left out: "say" and "write" suggest a wording. */
export const SAYS = anyOf(`said says saying stated states stating wrote writes told tells telling added adds noted notes
  noting explained explains declared declares remarked commented warned warns argued argues insisted replied responded
  announced recalled admitted claimed claims concluded tweeted testified asked shouted reads put_it puts_it
  according_to in_the_words_of quoted_as describe[ds](?=_[^"“]{0,60}\\bas\\b) describing(?=_[^"“]{0,60}\\bas\\b)
  call(?:ed|s|ing)(?=_(?:it|the|them|his|her|their|this|that)_)
  сказал* заявил* заявляет отметил* отмечает подчеркнул* добавил* написал* пишет говорит говорил* говорится сообщил*
  объяснил* пояснил* ответил* признал* рассказал* гласит сказано по_словам
  sagte sagt erklärte erklärt betonte betont schrieb schreibt meinte meint ergänzte warnte heißt_es laut
  dit déclaré déclare affirmé affirme expliqué explique écrit ajouté ajoute souligné souligne précisé précise selon
  dijo dice declaró afirmó afirma explicó explica escribió añadió agregó señaló señala aseguró comentó según
  说道 (?<![小传学])说(?![明法服]) 表示 指出 写道 强调 宣布 声称 回应 坦言`);

/** Words that offer what follows as an example, not as a fact. */
export const EXAMPLE = anyOf(`e\\.g for_example for_instance example such_as like format например вида beispiel* z\\._?b
  exemple ejemplo 例如 比如 譬如 格式`);

/** Words that make a quoted passage a suggestion, a supposition, a denial or the text on a screen. */
export const UNSPOKEN = anyOf(`you your try by_(?:saying|stating|telling|noting) instead_of rather_than avoid if
  when(?!_asked) saying_goes
  whenever could might would should never not n['’]t someone button screen dialog prompt pop-?up banner error menu label
  вы можно если никогда не кнопк* экран* ошибк* wenn falls könn* nie nicht schaltfläche fehlermeldung si vous jamais
  bouton écran erreur puedes? nunca botón pantalla 可以 如果 您 你 从未 没有 按钮 屏幕`);

/** Words after which quotation marks hold a name or a term. */
export const NAMING = anyOf(`titled entitled called named labell?ed question phrase term words? song book film album
  article essay section heading option slogan motto an? the its their`);
