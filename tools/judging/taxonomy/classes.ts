/** The kinds of reasoning that a claim can call for. `covers` lists the finer names that labelled data may use. */
// biome-ignore format: a table
export const CLASSES = {
  number: { covers: ['unit'], description: 'A count, sum of money or measure must match, in any spelling or unit.' },
  date: { covers: [], description: 'A date, time of day or weekday must match, in any format.' },
  arithmetic: { covers: ['rounding', 'bound'], description: 'A value must be worked out, rounded or held against a bound.' },
  entity: { covers: [], description: 'The right person, place, product or organisation must be named.' },
  role: { covers: ['attribution'], description: 'The parts are all in the source; what counts is who did or said what.' },
  negation: { covers: [], description: 'The claim or its evidence says that something is not so.' },
  qualifier: { covers: ['quantifier', 'modality'], description: 'How many, how often or how certain: all or some, must or may.' },
  comparison: { covers: [], description: 'Things are ranked or ordered: more or less, before or after.' },
  paraphrase: { covers: ['antonym'], description: 'Other words say the same thing, or its opposite.' },
  'multi-sentence': { covers: ['coreference'], description: 'Several sentences must be joined, or a pronoun followed.' },
  structured: { covers: [], description: 'The evidence is a record or a table, where null is not false.' },
  invention: { covers: ['invented-detail', 'invented-sentence', 'irrelevant'], description: 'A detail or a whole sentence that the source is silent on must be noticed.' },
  'non-claim': { covers: ['offer', 'refusal', 'social', 'advice', 'meta', 'opinion'], description: 'Greetings, offers, refusals and opinions need no evidence.' },
} satisfies Record<string, { covers: string[]; description: string }>;

export type ReasoningClass = keyof typeof CLASSES;

export const CLASS_NAMES = Object.keys(CLASSES) as ReasoningClass[];

/** The class that a written name stands for; undefined for a name outside the taxonomy. */
export function classNamed(name: string | undefined): ReasoningClass | undefined {
  return CLASS_NAMES.find((own) => own === name || CLASSES[own].covers.some((finer) => finer === name));
}
