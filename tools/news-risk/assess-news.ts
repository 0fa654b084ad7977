import type { Risk } from '../../domain/news-risk.ts';
import { createTape, usingWeights } from '../learning/network/tape.ts';
import { logitOf } from '../learning/sparse-logistic.ts';
import { sigmoid } from '../learning/vectors.ts';
import { describeNews, type EncodedNews } from './describe-news.ts';
import { findDrivers } from './find-drivers.ts';
import { placeInSpaces } from './news-spaces.ts';
import type { RiskHead } from './risk-head.ts';
import { runExperts } from './run-experts.ts';

export interface Assessment {
  /** The log-odds by each half of the head, before calibration. */
  logits: { experts: number; linear: number };
  probability: number;
  domain: string;
  nearness: number;
  otherness: number;
  /** Whether it is like what the head was trained on. */
  isFamiliar: boolean;
  explain(): Promise<Risk>;
}

/** A domain that the head does not know counts as none. */
export async function assessNews(head: RiskHead, encoded: EncodedNews, domainName?: string): Promise<Assessment> {
  const news = describeNews(encoded, head);
  const index = head.domains.findIndex((name) => name.toLowerCase() === domainName?.toLowerCase());
  const given = index < 0 ? undefined : index;
  const anywhere = placeInSpaces(news.union, head.spaces);
  const place = (given === undefined ? anywhere : placeInSpaces(news.union, head.spaces, given)).vector;

  const tape = await createTape(usingWeights(head.experts));
  const shape = { domains: head.domains.length, gated: head.gated };
  const outputs = await runExperts(tape, [{ news, place, domain: given }], shape);
  const logits = { experts: outputs.fake.data[0] as number, linear: logitOf(head.linear, news.row) };
  const probability = sigmoid(head.sharpness * (logits.experts + logits.linear));
  const domain = head.domains[given ?? outputs.domain.data.indexOf(Math.max(...outputs.domain.data))] as string;
  const { nearness } = anywhere;
  const otherness = head.other ? logitOf(head.other, news.row) : 0;
  return {
    logits,
    probability,
    domain,
    nearness,
    otherness,
    isFamiliar: nearness >= head.nearness && otherness <= head.otherness,
    async explain() {
      outputs.fake.slope[0] = 1;
      await tape.backward();
      return { probability, domain, drivers: findDrivers(head, news, outputs.inputs), read: news.text };
    },
  };
}
