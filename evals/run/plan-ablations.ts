import type { Encoder } from '../../domain/encoder.ts';
import type { Labelled } from '../../domain/labelled.ts';
import { renderTable } from '../../src/cli/render-scores.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { openEncoders } from '../../src/open-encoders.ts';
import { parseLabelledLines } from '../../src/parse-labelled.ts';
import { resolveSettings } from '../../src/resolve-settings.ts';
import { judgeFeatures } from '../../tools/judging/create-judge.ts';
import { extractFeatures, type Features } from '../../tools/judging/features.ts';
import { harmonise } from '../../tools/judging/harmonise.ts';
import type { Head } from '../../tools/judging/head.ts';
import { loadHead } from '../../tools/judging/shipped-heads.ts';
import { generateForAll } from '../../tools/judging/taxonomy/generate-examples.ts';
import { loadDiagnosticSet } from '../../tools/judging/taxonomy/load-diagnostic-set.ts';
import { labelSentences } from '../../tools/judging/training/label-sentences.ts';
import { prepareExamples } from '../../tools/judging/training/prepare-examples.ts';
import { trainHead } from '../../tools/judging/training/train-head.ts';
import { auc } from '../../tools/learning/scorers/detection.ts';
import { isFaulty } from '../../tools/learning/scorers/mark-answer.ts';
import { meanOf } from '../../tools/lists/sums.ts';
import { ENCODINGS } from '../paths.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';
import { storeEncodings } from '../train/encoding-store.ts';
import { COMMON, LAYERS } from '../train/shipped.ts';
import type { EvalFlags, Job } from './job.ts';
import { isIn, sample } from './sets.ts';

const TRAINING_ANSWERS = 150;

/** How well each stage of the judge tells faulty RAGTruth answers from clean ones, on one reading of each sentence. */
export function planParts({ data, split, limit }: EvalFlags): Job {
  const answers = sample(ragtruthOf(data, split), limit);
  return withEncoder(async (encoder) => {
    const [portable, english] = await Promise.all([loadHead('portable'), loadHead('english')]);
    const rows = await eachOf(answers, async (answer) => {
      const read = (await labelSentences(answer)).map(async ({ frame: { input } }) => {
        const encoding = await encoder.encode(harmonise(input), english.layers);
        const risks = {
          'The NLI model alone': 1 - encoding.entailment,
          'With exact comparison: the portable head': riskOf(
            portable,
            extractFeatures(input, { ...encoding, states: [] }),
          ),
          'With hidden states: the English head': riskOf(english, extractFeatures(input, encoding)),
        };
        return { risks, tokens: encoding.tokenCount };
      });
      return { faulty: isFaulty(answer), sentences: await Promise.all(read) };
    });
    const stages = Object.keys(rows[0]?.sentences[0]?.risks ?? {});
    const aucOf = (stage: number) =>
      auc(
        rows.map(({ faulty, sentences }) => {
          return { faulty, risk: Math.max(0, ...sentences.map(({ risks }) => Object.values(risks)[stage] ?? 0)) };
        }),
      );
    const tokens = meanOf(rows, ({ sentences }) => sentences.reduce((sum, one) => sum + one.tokens, 0));
    return [
      [`parts, ${rows.length} answers`, 'AUC'],
      ...stages.map((stage, at) => [stage, aucOf(at)?.toFixed(3) ?? '-']),
      ['Tokens an answer', tokens?.toFixed(0) ?? '-'],
    ];
  });
}

/** Trains two heads afresh on some RAGTruth answers, one with examples generated from them, and diagnoses both. */
export function planGenerated({ data, limit = TRAINING_ANSWERS }: EvalFlags): Job {
  const answers = sample(ragtruthOf(data, 'tuning'), limit);
  return withEncoder(async (encoder) => {
    const prepare = (some: Labelled[]) => eachOf(some, (answer) => prepareExamples(answer, encoder, LAYERS));
    const real = (await prepare(answers)).flat();
    const generated = (await prepare(await generateForAll(answers))).flat();
    const heads: Head[] = [];
    for (const examples of [real, [...real, ...generated]])
      heads.push(await trainHead(examples, { ...COMMON, layers: LAYERS }));

    const cases = parseLabelledLines(await loadDiagnosticSet());
    const marks = (await prepare(cases)).map((sentences, at) => {
      const answer = cases[at] as Labelled;
      const isRight = (head: Head) =>
        sentences.some(({ features }) => riskOf(head, features) > 0.5) === isFaulty(answer);
      return { class: answer.class ?? '', right: heads.map(isRight) };
    });
    const row = (name: string, some: typeof marks) => [
      name,
      ...heads.map((_, at) => meanOf(some, ({ right }) => Boolean(right[at]))?.toFixed(2) ?? '-'),
    ];
    return [
      ['generated', `${real.length} real sentences`, `and ${generated.length} generated`],
      ...[...new Set(marks.map((mark) => mark.class))].map((name) =>
        row(
          name,
          marks.filter((mark) => mark.class === name),
        ),
      ),
      row('all', marks),
    ];
  });
}

function ragtruthOf(data: string, split: EvalFlags['split']): Labelled[] {
  return loadRagtruth(data).filter((answer) => isIn(split, answer));
}

function riskOf(head: Head, features: Features): number {
  const { refuted, unsupported } = judgeFeatures(head, features);
  return refuted + unsupported;
}

async function eachOf<Result>(answers: Labelled[], work: (answer: Labelled) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < answers.length) {
    showStatus(`Encoding: ${results.length}/${answers.length}`);
    results.push(...(await Promise.all(answers.slice(results.length, results.length + 32).map(work))));
  }
  return results;
}

function withEncoder(tabulate: (encoder: Encoder) => Promise<string[][]>): Job {
  return async ({ settings }) => {
    const encoders = openEncoders(resolveSettings(settings));
    try {
      const table = await tabulate(storeEncodings(await encoders.open(settings.model), ENCODINGS));
      return { text: renderTable(table), saved: { table } };
    } finally {
      encoders.close();
    }
  };
}
