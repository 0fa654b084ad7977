import type { ReadStates } from '../../domain/encoder.ts';
import type { Risk } from '../../domain/news-risk.ts';
import { languageOf } from '../text/language-of.ts';
import { readWhole } from '../text/read-opening.ts';
import { assessNews } from './assess-news.ts';
import { readNews } from './read-news.ts';
import type { RiskHead } from './risk-head.ts';

export interface RiskRequest {
  text: string;
  title?: string | undefined;
  domain?: string | undefined;
  language?: string | undefined;
}

export type RiskResult = { risk: Risk; note?: undefined } | { risk: null; note: string };

/** The first of `heads` that knows the text's language judges it. Without one, no model is opened. */
export async function estimateRisk(
  request: RiskRequest,
  heads: RiskHead[],
  open: (head: RiskHead) => Promise<ReadStates>,
): Promise<RiskResult> {
  const none = (cause: string) => ({ risk: null, note: `Risk not estimated: ${cause}.` });
  const opening = readNews(request);
  if (!/\p{L}/u.test(opening)) return none('there are no words to judge');
  const language = languageOf({ text: opening, language: request.language });
  const head = heads.find(({ languages }) => languages.includes(language));
  if (!head) return none(`there is no head for the language "${language}"; factmend train risk makes one`);
  // A head that knows only posts and headlines takes most real articles for fakes.
  const fitting = [request, { text: request.title ?? '' }].find((piece) => readWhole(piece).length <= head.longest);
  const text = fitting ? readNews(fitting) : '';
  if (!/\p{L}/u.test(text)) {
    return none(
      `the head knows no text of over ${head.longest} characters; give a headline as the title to have that judged`,
    );
  }
  const encoded = { text, ...(await (await open(head))(text)) };
  const assessment = await assessNews(head, encoded, request.domain);
  if (assessment.isFamiliar) return { risk: await assessment.explain() };
  return none(`the text is unlike the news that the head was trained on (${head.domains.join(', ')})`);
}
