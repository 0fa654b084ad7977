import type { Excerpt, Mention, PairQuestion } from '../../../domain/answerer.ts';
import type { Relation } from '../../../domain/ontology.ts';
import { dot } from '../../learning/vectors.ts';
import { sumOf } from '../../lists/sums.ts';
import { embedEach } from '../../ontology/dictionary.ts';
import { labelShare } from '../../ontology/label-share.ts';
import { nameIn } from '../../ontology/verbalise.ts';
import { findTerms } from '../../text/words.ts';
import { chanceOf, likeliestClass } from '../questions.ts';
import { logitOf, logOf } from './chooser.ts';
import { type Described, type Senses, textOf } from './describe-terms.ts';
import { pairItem } from './network.ts';

const REACH = { before: 6, after: 4 };

/**
 * For the questions of one excerpt: what the network, the classes and the words nearby say of each relation.
 * In an unfamiliar ontology, the classes' fit is raised to the power `trust`.
 */
export async function describePairs(questions: PairQuestion[], senses: Senses, trust = 1): Promise<Described[]> {
  const [first] = questions;
  if (!first) return [];
  const { excerpt, mentions } = first;
  const relations = [...new Set(questions.flatMap(({ options }) => options.map(({ relation }) => relation)))];
  const phrases = mentions.map(({ phrase }) => phrase);
  const items = questions.map(({ subject, object }) => pairItem(excerpt, subject.phrase, object.phrase, phrases));
  const impressions = await senses.reader.weigh('pair', excerpt, items, relations);
  const cues = await findCues(excerpt, mentions, relations, senses);
  const familiarities = relations.map((relation) => impressions[0]?.options.get(relation)?.familiarity ?? 0);
  const usual = sumOf(familiarities, (familiarity) => familiarity) / relations.length;

  const links = questions.map(({ subject, object }, at) => ({ subject, object, own: impressions[at]?.own ?? 0 }));
  const bestLink = (isOne: (link: (typeof links)[number]) => boolean) =>
    Math.max(-8, ...links.filter(isOne).map(({ own }) => own));

  return questions.map(({ subject, object, options }, at) => {
    const { own = 0, options: seen = undefined } = impressions[at] ?? {};
    const best = Math.max(...relations.map((relation) => seen?.get(relation)?.score ?? 0));
    const common = [
      own / 4,
      (own - bestLink((link) => link.object === object)) / 4,
      bestLink((link) => link.object === subject && link.subject === object) / 4,
      ...[subject, object].flatMap((mention) => [logitOf(chanceOf(mention)), chanceOf(mention) === 1]),
      likeliestClass(subject) === likeliestClass(object),
      object.phrase.shape === 'number' || object.phrase.shape === 'date',
      usual,
      ...(items[at]?.signals ?? []),
    ];
    const signals = options.map(({ relation, subjectFit, objectFit }) => {
      const score = seen?.get(relation)?.score ?? 0;
      const specific = [
        ...[(own + score) / 4, (score - best) / 4, (usual * (own + score)) / 4],
        ...[subjectFit, objectFit]
          .map((fit) => fit ** (trust + (1 - trust) * usual))
          .flatMap((fit) => [fit, logOf(fit), usual * logOf(fit)]),
        ...(cues.get(object)?.get(relation) ?? []),
        ...(cues.get(subject)?.get(relation) ?? []).slice(0, 4),
      ];
      return [...common, ...specific].map(Number);
    });
    return { signals, familiarities: options.map(() => usual) };
  });
}

/** For each mention and relation, how much the words round the mention sound like the relation's label. */
async function findCues(excerpt: Excerpt, mentions: Mention[], relations: Relation[], { embed }: Senses) {
  const { language, tokens } = excerpt;
  const embedAll = embedEach(embed);
  const labels = await embedAll(relations.map((relation) => nameIn(relation.labels, language)));
  const isWord = (at: number) => /[NAG]/.test(tokens[at]?.tag ?? '') || (at === 0 && tokens[0]?.tag === 'P');
  const words = await Promise.all(tokens.map(({ text }, at) => (isWord(at) ? embed(text.toLowerCase()) : undefined)));
  const cosines = labels.map((label) => words.map((word) => (word ? dot(word, label) : 0)));
  const everywhere = findTerms(excerpt.text, language);

  const cuesOf = async (mention: Mention, place: number) => {
    const { start, end } = mention.phrase.tokens;
    const from = Math.max(start - REACH.before, mentions[place - 1]?.phrase.tokens.end ?? 0);
    const to = Math.min(end + REACH.after, mentions[place + 1]?.phrase.tokens.start ?? tokens.length);
    const [lead, trail] = [textOf(excerpt, from, start), textOf(excerpt, end, to)];
    const [before, after, inside] = [lead, trail, mention.phrase.text].map((text) => findTerms(text, language));
    const [context, own] = await embedAll([
      textOf(excerpt, Math.min(from, start), Math.max(to, end)),
      mention.phrase.text,
    ]);
    const rows = relations.map((relation, at) => {
      const [label, row] = [labels[at] as Float32Array, cosines[at] as number[]];
      const nearest = (first: number, last: number) => Math.max(0.2, ...row.slice(first, last));
      const faded = Math.max(...row.map((cosine, token) => cosine - 0.02 * Math.max(start - token, token - end, 0)));
      return {
        shares: [before, after, inside, everywhere].map((terms) => labelShare(relation, terms ?? new Set(), language)),
        similarities: [
          nearest(from, start),
          nearest(end, to),
          faded,
          dot(context as Float32Array, label),
          dot(own as Float32Array, label),
        ],
      };
    });
    const best = (rows[0]?.similarities ?? []).map((_, kind) =>
      Math.max(...rows.map(({ similarities }) => similarities[kind] ?? 0)),
    );
    const signals = rows.map(({ shares: [first = 0, second = 0, ...shares], similarities }) => {
      const [third = 0, fourth = 0, ...rest] = similarities.map((cosine) => 3 * cosine - 1);
      return [
        first,
        second,
        third,
        fourth,
        ...shares,
        ...rest,
        ...similarities.map((cosine, kind) => 3 * (cosine - (best[kind] ?? 0))),
      ];
    });
    return [mention, new Map(relations.map((relation, at) => [relation, signals[at] ?? []]))] as const;
  };
  return new Map(await Promise.all(mentions.map(cuesOf)));
}
