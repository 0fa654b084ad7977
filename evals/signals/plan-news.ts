import type { NewsExample } from '../../domain/news-risk.ts';
import { renderClasses, renderMetrics, renderTable } from '../../src/cli/render-scores.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { mapFew } from '../../src/run-requests.ts';
import { encodeNews, fitRisk } from '../../src/training/fit-risk.ts';
import { scoreForecasts } from '../../tools/learning/scorers/score-forecasts.ts';
import { fitSparseLogistic, logitOf } from '../../tools/learning/sparse-logistic.ts';
import { sigmoid } from '../../tools/learning/vectors.ts';
import { meanOf, sumOf } from '../../tools/lists/sums.ts';
import { assessNews } from '../../tools/news-risk/assess-news.ts';
import { type EncodedNews, meanStates } from '../../tools/news-risk/describe-news.ts';
import { estimateRisk } from '../../tools/news-risk/estimate-risk.ts';
import { readNews } from '../../tools/news-risk/read-news.ts';
import { RISK_HEAD, type RiskHead } from '../../tools/news-risk/risk-head.ts';
import { loadHead } from '../../tools/storage/signal-heads.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { sample } from '../run/sets.ts';
import { loadConstraint, loadEnglishNews, loadFakeNewsNet, loadUnlikeTexts, loadWeibo21 } from '../sets/news.ts';
import { openStoredEmbedder } from './open-stored.ts';

type Embedder = Awaited<ReturnType<typeof openStoredEmbedder>>;

/** A head is trained for a set that the shipped one has not learned from. */
const NEWS_SETS = {
  constraint: { load: loadConstraint, trains: undefined },
  fakenewsnet: { load: loadFakeNewsNet, trains: undefined },
  weibo21: { load: loadWeibo21, trains: { gated: true } },
  'weibo21-ungated': { load: loadWeibo21, trains: { gated: false } },
};

const PLAIN_COST = 16;

function withEmbedder(work: (embedder: Embedder) => ReturnType<Job>): Job {
  return async ({ settings }) => {
    const encoders = openEncoders(resolveSettings(settings));
    return openStoredEmbedder(encoders, settings.embedder).then(work).finally(encoders.close);
  };
}

function planNews(name: string, { load, trains }: (typeof NEWS_SETS)[keyof typeof NEWS_SETS], flags: EvalFlags): Job {
  const { train, test } = load(flags.data);
  const examples = trains ? train : loadEnglishNews(flags.data);
  return withEmbedder(async (embedder) => {
    const { head } = await (trains ? fitRisk(train, { ...embedder, ...trains }) : loadHead(RISK_HEAD));
    const saved = await measure(head, embedder, examples, sample(test, flags.limit));
    return { saved, text: `${name}: ${render(saved)}` };
  });
}

function planUnlike({ data }: EvalFlags): Job {
  const kinds = loadUnlikeTexts(data);
  return withEmbedder(async (embedder) => {
    const { head } = await loadHead(RISK_HEAD);
    const rows = [['kind', 'texts', 'no estimate', 'called fake']];
    for (const [kind, texts] of Object.entries(kinds)) {
      const risks = await mapFew(texts, (text) => estimate(head, embedder, text), {});
      const counts = [
        risks.length,
        sumOf(risks, (risk) => !risk),
        sumOf(risks, (risk) => (risk?.probability ?? 0) > 0.5),
      ];
      rows.push([kind, ...counts.map(String)]);
    }
    return { saved: { rows }, text: renderTable(rows) };
  });
}

export const NEWS_PLANS: Record<string, (flags: EvalFlags) => Job> = {
  ...Object.fromEntries(
    Object.entries(NEWS_SETS).map(([name, set]) => [name, (flags: EvalFlags) => planNews(name, set, flags)]),
  ),
  'not-news': planUnlike,
};

async function estimate(head: RiskHead, { readStates }: Embedder, text: string) {
  return (await estimateRisk({ text }, [head], async () => readStates)).risk;
}

/** No text is given its domain. One that gets no estimate counts as a mistake of the head. */
async function measure(head: RiskHead, embedder: Embedder, examples: NewsExample[], test: NewsExample[]) {
  const rowOf = (news: EncodedNews) => ({ dense: Float32Array.of(...meanStates(news), 1), hashes: new Uint32Array() });
  const training = (await encodeNews(examples, embedder)).training.filter(({ label }) => label !== 'other');
  const plain = fitSparseLogistic(
    training.map(rowOf),
    training.map(({ label }) => label === 'fake'),
    0,
    PLAIN_COST,
  );

  const results = await mapFew(
    test.filter((example) => readNews(example)),
    async (example) => {
      const text = readNews(example);
      const news = { text, ...(await embedder.readStates(text)) };
      const [risk, { logits, domain }] = [await estimate(head, embedder, example.text), await assessNews(head, news)];
      const faulty = example.label === 'fake';
      const risks = {
        head: risk?.probability ?? (faulty ? 0.49 : 0.51),
        'without nulls': sigmoid(head.sharpness * (logits.experts + logits.linear)),
        'experts alone': sigmoid(logits.experts),
        'linear half alone': sigmoid(logits.linear),
        'one linear head': sigmoid(logitOf(plain, rowOf(news))),
      };
      return { group: text, class: example.domain, faulty, risks, isNull: !risk, isPlaced: domain === example.domain };
    },
    {},
  );
  const variants = Object.keys(results[0]?.risks ?? {}) as (keyof (typeof results)[number]['risks'])[];
  return {
    records: results.length,
    nulls: meanOf(results, ({ isNull }) => isNull),
    rightDomains: meanOf(results, ({ isPlaced }) => isPlaced),
    scores: variants.map((name) => ({
      name,
      ...scoreForecasts(results.map((result) => ({ ...result, risk: result.risks[name] }))),
    })),
  };
}

function render({ records, scores, ...shares }: Awaited<ReturnType<typeof measure>>): string {
  const notes = Object.entries(shares).flatMap(([name, share]) =>
    share === null ? [] : `${name} ${share.toFixed(3)}`,
  );
  return [
    `${records} records, ${notes.join(', ')}\n`,
    renderMetrics(Object.fromEntries(scores.map(({ name, metrics }) => [name, metrics]))) +
      scores.slice(0, 1).map(renderClasses),
  ].join('\n');
}
