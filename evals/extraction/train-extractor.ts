import type { Chances, Mention, PairQuestion, TermQuestion } from '../../domain/answerer.ts';
import type { Embed, Encoder } from '../../domain/encoder.ts';
import type { OntologyForm } from '../../domain/ontology.ts';
import { splitExcerpts } from '../../tools/extraction/excerpts.ts';
import { chancesOf, choose, type Signals, type Step, scoreSignals } from '../../tools/extraction/local/chooser.ts';
import { describePairs } from '../../tools/extraction/local/describe-pairs.ts';
import { describeTerms, type Senses } from '../../tools/extraction/local/describe-terms.ts';
import { pairHypotheses, termHypotheses, testHypotheses } from '../../tools/extraction/local/hypotheses.ts';
import { createMeanings } from '../../tools/extraction/local/meanings.ts';
import { readTokens } from '../../tools/extraction/local/network.ts';
import { createReader } from '../../tools/extraction/local/reader.ts';
import { findPhrases, phrasesAt } from '../../tools/extraction/patterns.ts';
import { askOfPairs, askOfTerms, type Guide, openGuide, toMentions } from '../../tools/extraction/questions.ts';
import { fitNetwork } from '../../tools/learning/network/fit-network.ts';
import type { Weights } from '../../tools/learning/network/tape.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { embedEach } from '../../tools/ontology/dictionary.ts';
import { readForm } from '../../tools/ontology/read-form.ts';
import { isIn } from '../run/sets.ts';
import { type Annotated, type AnnotatedSet, withDictionary } from './annotated.ts';
import { loadHabr } from './habr.ts';
import { loadOwnSets } from './own-sets.ts';
import { type Lesson, trainNetwork } from './train-network.ts';

export interface Models {
  encoder: Encoder;
  embed: Embed;
}

type Filed = Lesson & { source: Annotated; set: AnnotatedSet };

/** A lesson under one ontology, read by a network that never saw it. */
interface Trial {
  lesson: Filed;
  guide: Guide;
  senses: Senses;
  /** Whether the NLI model is asked about it too. That is most of the cost, and the last layers need few examples. */
  isTested: boolean;
}

/** Questions with the index of the right option, or -1. */
type Examples = { signals: Signals; answer: number }[];

const FOLDS = 3;
const SCHEDULE = { rate: 1e-2, weightDecay: 0.02, seed: 1 };
const EPOCHS: Record<Step, number> = { classify: 6, verify: 40, shortlist: 6, relate: 40 };
const HABR_TESTED_ONE_IN = 5;

/**
 * Trains the network, then each layer that chooses, on what the steps before it make of texts that the network has not
 * seen. Our own examples are held out by ontology, so those layers learn how far to trust it on a new one.
 */
export async function trainExtractor(data: string, { encoder, embed }: Models, log: (line: string) => void) {
  const whole = loadHabr(data);
  const habr = { ...whole, texts: whole.texts.filter(({ group }) => isIn('tuning', { group, request: { text: '' } })) };
  const meaningOf = createMeanings(embed);
  const lessons: Filed[] = [];
  for (const set of [habr, ...loadOwnSets()]) lessons.push(...(await readLessons(set, set !== habr)));
  const groups = [...new Set(lessons.map(({ source }) => source.group))];
  const foldOf = ({ group }: Annotated) => groups.indexOf(group) % FOLDS;
  /** Our own examples are few, and count twice. */
  const train = (some: Filed[]) => trainNetwork([...some, ...some.filter(({ set }) => set !== habr)]);
  const tokens = new Map(lessons.map(({ excerpt, tokens }) => [excerpt, tokens]));

  const trials: Trial[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    log(`the network, without fold ${fold + 1} of ${FOLDS}`);
    const network = await train(lessons.filter(({ source }) => foldOf(source) !== fold));
    const reader = createReader(network, async (excerpt) => tokens.get(excerpt) as Lesson['tokens'], meaningOf);
    const unseen = lessons.filter(({ source }) => foldOf(source) === fold);
    for (const [set, own] of groupBy(unseen, (lesson) => lesson.set)) {
      const { form, texts } = set;
      const forms =
        set === habr
          ? [
              withDictionary(
                form,
                texts.filter((text) => foldOf(text) !== fold),
              ),
              namesAlone(form),
            ]
          : [
              form,
              withDictionary(
                form,
                texts.filter((_, at) => at % 2),
              ),
              everyOtherClass(form),
            ];
      for (const [variant, one] of forms.entries()) {
        const guide = openGuide(readForm(one), embedEach(embed));
        for (const [at, lesson] of own.entries()) {
          const isTested = variant === 0 && (set !== habr || at % HABR_TESTED_ONE_IN === 0);
          trials.push({ lesson, guide, senses: { reader, embed, meaningOf }, isTested });
        }
      }
    }
  }
  const choosers = await trainChoosers(trials, encoder, log);
  log('the network, on all folds');
  return { ...(await train(lessons)), ...choosers };

  async function readLessons(set: AnnotatedSet, isExhaustive: boolean): Promise<Filed[]> {
    const wordings = [set.form, namesAlone(set.form)].map(readForm);
    const optionsOf = (kind: 'classes' | 'relations') =>
      Promise.all(
        (wordings[0]?.[kind] ?? []).map(async (named, at) => ({
          ...named,
          meanings: await Promise.all(wordings.map((wording) => meaningOf(wording[kind][at] ?? named))),
        })),
      );
    const [classes, relations] = await Promise.all([optionsOf('classes'), optionsOf('relations')]);
    const read = set.texts.flatMap((source) =>
      splitExcerpts(source.text, source.language).map(async (excerpt): Promise<Filed> => {
        const marked = source.terms.filter(({ start, end }) => start >= excerpt.start && end <= excerpt.end);
        const ranges = marked.map(({ start, end }) => ({ start: start - excerpt.start, end: end - excerpt.start }));
        const terms = await Promise.all(
          phrasesAt(excerpt, ranges).map(async (phrase, at) => ({
            phrase,
            class: marked[at]?.class ?? '',
            embedding: await embed(phrase.text),
          })),
        );
        const about = { excerpt, terms, triples: source.triples, classes, relations, isExhaustive, source, set };
        return { ...about, phrases: findPhrases(excerpt, []), tokens: await readTokens(excerpt, encoder) };
      }),
    );
    return Promise.all(read);
  }
}

async function trainChoosers(trials: Trial[], encoder: Encoder, log: (line: string) => void): Promise<Weights> {
  const weights: Weights = {};

  /** Fits the layer that ranks the options, and then the one that hears the NLI model on the likeliest. */
  async function fitSteps<Question>(
    [first, second]: [Step, Step],
    asked: { trial: Trial; questions: Question[]; right: number[] }[],
    describe: (questions: Question[], senses: Senses) => ReturnType<typeof describePairs>,
    hypothesise: (questions: Question[], answers: Chances[]) => ReturnType<typeof termHypotheses>,
  ): Promise<Chances[][]> {
    log(`${first}, ${second}`);
    const all = await Promise.all(
      asked.map(async (one) => ({ ...one, described: await describe(one.questions, one.trial.senses) })),
    );
    await fitChooser(
      first,
      all.map(({ described, right }) => described.map(({ signals }, at) => ({ signals, answer: right[at] ?? -1 }))),
    );
    const answered = await Promise.all(
      all.map(async (one) => ({
        ...one,
        answers: await choose(
          weights,
          first,
          one.described.map(({ signals }) => signals),
        ),
      })),
    );
    const tested = answered
      .filter(({ trial }) => trial.isTested)
      .map(async (one) => {
        const tests = await testHypotheses(
          one.trial.lesson.excerpt,
          hypothesise(one.questions, one.answers),
          one,
          encoder,
        );
        return tests.map(({ options, signals }, at) => ({ signals, answer: options.indexOf(one.right[at] ?? -1) }));
      });
    await fitChooser(second, await Promise.all(tested));
    return answered.map(({ answers }) => answers);
  }

  async function fitChooser(step: Step, excerpts: Examples[]): Promise<void> {
    const filled = excerpts
      .map((examples) => examples.filter(({ signals }) => signals.length))
      .filter(({ length }) => length);
    const run = async (tape: Parameters<typeof scoreSignals>[0], batch: Examples[]) => {
      const examples = batch.flat();
      const { data, slope } = await scoreSignals(
        tape,
        step,
        examples.map(({ signals }) => signals),
      );
      let row = 0;
      for (const { signals, answer } of examples) {
        for (const [option, chance] of chancesOf(data.subarray(row, row + signals.length)).entries()) {
          slope[row++] = chance - Number(option === answer);
        }
      }
    };
    Object.assign(weights, await fitNetwork(filled, run, { ...SCHEDULE, epochs: EPOCHS[step] }));
  }

  const ofTerms = await Promise.all(
    trials.map(async (trial) => {
      const { lesson, guide, senses } = trial;
      const questions = await askOfTerms(lesson.excerpt, guide, { rank: senses.reader.rank, embed: senses.embed });
      return { trial, questions, right: questions.map((question) => rightClass(lesson, question)) };
    }),
  );
  const classified = await fitSteps(['classify', 'verify'], ofTerms, describeTerms, termHypotheses);

  const ofPairs = ofTerms.flatMap(({ trial, questions }, at) => {
    const { lesson, guide } = trial;
    const given = lesson.terms
      .map(({ phrase, class: name }): Mention => ({ phrase, chances: new Map([[name, 1]]) }))
      .sort((a, b) => a.phrase.start - b.phrase.start);
    return [toMentions(questions, classified[at] ?? []), given].map((mentions) => {
      const pairs = askOfPairs(lesson.excerpt, mentions, guide);
      return { trial, questions: pairs, right: pairs.map((pair) => rightRelation(lesson, pair)) };
    });
  });
  await fitSteps(['shortlist', 'relate'], ofPairs, describePairs, pairHypotheses);
  return weights;
}

function rightClass({ terms }: Lesson, { phrase, options }: TermQuestion): number {
  const term = terms.find((one) => one.phrase.start === phrase.start && one.phrase.end === phrase.end);
  return options.findIndex(({ name }) => name === term?.class);
}

function rightRelation({ triples }: Lesson, { subject, object, options }: PairQuestion): number {
  const stated = triples.filter(([from, , to]) => from === subject.phrase.text && to === object.phrase.text);
  const fitting = options.map(({ relation, subjectFit, objectFit }) =>
    stated.some(([, name]) => name === relation.name) ? subjectFit * objectFit : 0,
  );
  return Math.max(...fitting) ? fitting.indexOf(Math.max(...fitting)) : -1;
}

function namesAlone({ classes = [], relations = [] }: OntologyForm): OntologyForm {
  return {
    classes: classes.map((one) => (typeof one === 'string' ? one : one.name)),
    relations: relations.map(({ name, domain, range }) => ({ name, domain, range })),
  };
}

/** Most texts mention much that an ontology has no class for. */
function everyOtherClass({ classes = [], relations = [] }: OntologyForm): OntologyForm {
  const dropped = classes.filter((_, at) => at % 2);
  return {
    classes: classes.filter((one) => !dropped.includes(one)),
    relations: relations.filter(({ domain, range }) => !dropped.some((one) => one === domain || one === range)),
  };
}
