import type { Truth } from '../../domain/fact-check.ts';
import { hasNegation } from '../text/flip-negation.ts';

/** Whole labels, parted by commas. */
const LABELS: Record<Exclude<Truth, 'unknown'>, string> = {
  true: `true, correct, accurate, correct attribution, legit, real, verified, confirmed, geppetto checkmark, verdadero, cierto,
    verdadeiro, verdade, vrai, wahr, richtig, stimmt, vero, waar, prawda, doğru, benar, правда, верно, صحيح, सच, सही, 正確, 正确, 属实,
    真, 사실`,
  'mostly-true': `mostly true, mostly correct, mostly accurate, largely true, largely accurate, one pinocchio, verdadero pero,
    verdadeiro mas, plutôt vrai, größtenteils richtig, c eri quasi, скорее правда, 대체로 사실`,
  mixed: `mixture, mixed, half true, half false, half truth, half right, partly true, partly false, partially true,
    partially false, partly correct, partially correct, two pinocchios, verdad a medias, parcialmente falso, parcialmente verdadero,
    partiellement faux, partiellement vrai, teilweise falsch, teils teils, полуправда, صحيح جزئيا, غير صحيح جزئيا, زائف جزئيا,
    部分錯誤, 部分错误, 절반의 사실`,
  misleading: `misleading, missing context, needs context, lacks context, out of context, false context, miscaptioned,
    exaggerated, exaggerates, exaggeration, distorts the facts, cherry picks, spins the facts, engañoso, sin contexto, falta contexto,
    exagerado, enganoso, enganador, distorcido, fora de contexto, sem contexto, não é bem assim, trompeur, contexte manquant,
    irreführend, fehlender kontext, fuorviante, misleidend, manipulacja, menyesatkan, манипуляция, مضلل, سياق مجتزأ, भ्रामक, 易生誤解, 误导`,
  'mostly-false': `mostly false, largely false, barely true, mostly inaccurate, three pinocchios, plutôt faux,
    größtenteils falsch, скорее неправда, 대체로 사실 아님`,
  false: `false, fake, fake news, incorrect, inaccurate, wrong, untrue, not true, not correct, pants on fire, pants fire, four pinocchios,
    hoax, myth, scam, fabricated, fiction, debunked, misattributed, altered, altered photo, altered image, altered video, doctored,
    manipulated, ai generated, satire, labeled satire, originated as satire, really false, totally false, completely false,
    falso, falsa, bulo, es falso, mentira, errado, boato, faux, intox, falsch, frei erfunden, bufala, notizia falsa, onwaar, fałsz,
    yanlış, salah, hoaks, keliru, ложь, фейк, неправда, неверно, خطأ, زائف, كاذب, خبر كاذب, خاطئ, مفبرك, غير صحيح, مش حقيقي, صورة معدلة,
    गलत, झूठ, फर्जी, फ़र्ज़ी, 錯誤, 错误, 谣言, 謠言, 假, 不实, 誤り, 거짓, 전혀 사실 아님`,
  unproven: `unproven, unverified, unsupported, unsubstantiated, unfounded, baseless, no evidence, legend, research in progress,
    undetermined, sin evidencia, sin pruebas, insustentável, unbelegt, не доказано, 證據不足, 证据不足`,
  outdated: 'outdated, out of date, no longer true, desactualizado, veraltet, устарело',
};

const keyOf = (label: string) =>
  label
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const KNOWN = new Map(
  Object.entries(LABELS).flatMap(([truth, labels]) => labels.split(',').map((label) => [keyOf(label), truth as Truth])),
);

/**
 * A rating is known by the whole of its label, or by the label that stands before its explanation: "FALSE: the video is
 * from 2019". A word inside a sentence is not enough, since "not entirely false" holds "false".
 */
export function readRating(rating = ''): Truth {
  const whole = rating.replace(/^(?:rating|verdict):\s*/i, '');
  const [label = '', ...rest] = whole.split(/[:.!]\s|：| [-–—] /);
  if (/[?？؟]/.test(label) || /\b(?:but|however|although)\b/i.test(whole)) return 'unknown';
  const bare = label.replace(/^(?:this is|that['’]s|it['’]s|rated) /i, '');
  const truth = KNOWN.get(keyOf(whole)) ?? KNOWN.get(keyOf(bare)) ?? 'unknown';
  return truth === 'true' && rest.some(takesBack) ? 'unknown' : truth;
}

/** As after "Confirmed: hoax" or "Real. The caption is false". */
function takesBack(explanation: string): boolean {
  return (
    hasNegation(explanation) || explanation.split(' ').some((word) => (KNOWN.get(keyOf(word)) ?? 'true') !== 'true')
  );
}
