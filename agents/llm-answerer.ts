import type { Answerer, Chances, Mention, PairQuestion, TermQuestion } from '../domain/answerer.ts';
import type { Llm, LlmUsage, Prompt } from '../domain/llm.ts';
import type { Named } from '../domain/ontology.ts';
import { classifyTermPrompt } from '../prompts/classify-term.ts';
import { relateTermsPrompt } from '../prompts/relate-terms.ts';
import { verifyTermPrompt } from '../prompts/verify-term.ts';
import { likeliestClass } from '../tools/extraction/questions.ts';
import { SURE } from '../tools/extraction/settle.ts';
import { sumOf } from '../tools/lists/sums.ts';

/** An LLM gives no probability. Of overlapping phrases that it accepts, the ranker's favourite wins by the rest. */
const YES = { chance: 0.9, byPrior: 0.09 };
const MOST = { likelyClasses: 4, questions: 5, examples: 4 };

const describe = ({ description, labels }: Named) => description ?? labels.join(', ');
const only = (at: number, length: number, chance: number) =>
  Array.from({ length }, (_, one) => (one === at ? chance : 0));

/**
 * Asks an LLM, with one call and a fresh budget for each step. What it leaves unanswered goes to `local`, and so does
 * everything after a call that gave nothing.
 */
export function createLlmAnswerer(openLlm: () => Llm, local: Answerer): Answerer & { usage(): LlmUsage } {
  const opened: Llm[] = [];
  let isDown = false;

  async function ask<Item, Result>(prompt: Prompt<Item, Result>, items: Item[]): Promise<(Result | undefined)[]> {
    if (isDown || !items.length) return [];
    const llm = openLlm();
    opened.push(llm);
    const results = await llm.ask(prompt, items);
    isDown = !results.length;
    if (isDown) llm.note('The local models answered the rest.');
    return results;
  }

  /** Fills the gaps in `answers`. */
  async function orElse<Question>(
    questions: Question[],
    answers: (Chances | undefined)[],
    answer: (open: Question[]) => Promise<Chances[]>,
  ): Promise<Chances[]> {
    const rest = await answer(questions.filter((_, at) => !answers[at]));
    return questions.map((_, at) => answers[at] ?? rest.shift() ?? []);
  }

  return {
    async classify(questions) {
      const guesses = await local.classify(questions);
      const offered = questions.map((question, at) => classesToOffer(question, guesses[at] ?? []));
      const items = questions.map(({ excerpt, phrase, similar }, at) => ({
        text: excerpt.text,
        phrase: phrase.text,
        classes: (offered[at] ?? []).map((one) => ({ name: one.name, description: describe(one) })),
        similar: similar.map(({ name, class: own }) => ({ term: name, class: own })),
      }));
      const replies = await ask(classifyTermPrompt, items);
      return questions.map(({ options, prior }, at) => {
        const chosen = options.findIndex(({ name }) => name === replies[at]?.class);
        const isAnswered = chosen >= 0 || replies[at]?.class === null;
        return isAnswered ? only(chosen, options.length, YES.chance + YES.byPrior * prior) : (guesses[at] ?? []);
      });
    },

    async verify(questions, chances) {
      const given = new Map(questions.map((question, at) => [question, chances[at] ?? []]));
      const proposed = [...given].flatMap(([question, own]) => {
        const chosen = question.options[own.indexOf(Math.max(...own))];
        return chosen && sumOf(own, (chance) => chance) >= SURE.term ? { question, chosen } : [];
      });
      const items = proposed.map(({ question: { excerpt, phrase }, chosen }) => ({
        text: excerpt.text,
        term: phrase.text,
        class: chosen.name,
        description: describe(chosen),
      }));
      const replies = await ask(verifyTermPrompt, items);
      const verdicts = new Map(proposed.map(({ question }, at) => [question, replies[at]?.answer]));
      const answers = [...given].map(([question, own]) => {
        const verdict = verdicts.get(question);
        return verdict && own.map((chance) => (verdict === 'yes' ? chance : 0));
      });
      return orElse(questions, answers, (open) =>
        local.verify(
          open,
          open.map((question) => given.get(question) ?? []),
        ),
      );
    },

    async relate(questions) {
      const replies = await ask(relateTermsPrompt, questions.map(toPair));
      const answers = questions.map(({ options }, at) => {
        const { answer, relation } = replies[at] ?? {};
        const chosen = answer === 'yes' ? options.findIndex((option) => option.relation.name === relation) : -1;
        return answer && only(chosen, options.length, YES.chance);
      });
      return orElse(questions, answers, local.relate);
    },

    usage() {
      const all = opened.map((llm) => llm.usage());
      const total = (field: Exclude<keyof LlmUsage, 'notes'>) => sumOf(all, (usage) => usage[field]);
      const counts = { calls: total('calls'), inputTokens: total('inputTokens'), outputTokens: total('outputTokens') };
      const notes = [...new Set(all.flatMap((usage) => usage.notes))];
      return { ...counts, seconds: Math.round(total('seconds') * 1000) / 1000, notes };
    },
  };
}

/** Those of the similar terms, as in the paper, and the local answerer's likeliest, since a dictionary may be empty. */
function classesToOffer({ options, similar }: TermQuestion, guesses: Chances) {
  const least = guesses.toSorted((a, b) => b - a)[MOST.likelyClasses - 1] ?? 0;
  return options.filter(({ name }, at) => (guesses[at] ?? 0) >= least || similar.some((term) => term.class === name));
}

function toPair({ excerpt, subject, object, options }: PairQuestion) {
  const toTerm = (mention: Mention) => ({ term: mention.phrase.text, class: likeliestClass(mention) });
  const relations = options.map(({ relation }) => ({
    name: relation.name,
    description: describe(relation),
    questions: relation.questions.slice(0, MOST.questions),
    examples: relation.examples.slice(0, MOST.examples),
  }));
  return { text: excerpt.text, subject: toTerm(subject), object: toTerm(object), relations };
}
