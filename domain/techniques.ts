import type { Group } from './manipulation.ts';

export interface Technique {
  technique: string;
  group: Group;
  explanation: string;
}

const listOf = (groups: Record<Group, Record<string, string>>): Technique[] =>
  Object.entries(groups).flatMap(([group, members]) =>
    Object.entries(members).map(([technique, explanation]) => ({ technique, group: group as Group, explanation })),
  );

const SHARED = {
  authority: 'Offers who said it in place of a reason to believe it.',
  fear: 'Seeks agreement by stirring fear or prejudice.',
  flag: 'Leans on pride in a nation or group to justify an idea.',
  cause: 'Blames a complex matter on a single cause.',
  dilemma: 'Offers two options as if there were no others.',
  doubt: "Questions someone's credibility instead of answering them.",
  exaggeration: 'Makes something seem far bigger or smaller than it is.',
  killer: 'Closes the discussion with a stock phrase.',
  loaded: 'Uses emotive words to sway the reader.',
  repetition: 'Repeats a word or message until it feels true.',
  slogan: 'Puts a catchy phrase in place of an argument.',
};

/** The 14 of SemEval-2020 Task 11. */
const SEMEVAL = listOf({
  'attack on reputation': {
    'name calling/labeling': 'Tags its target with a word meant to be hated or loved.',
    doubt: SHARED.doubt,
  },
  justification: {
    'appeal to authority': SHARED.authority,
    'appeal to fear/prejudice': SHARED.fear,
    'bandwagon/reductio ad hitlerum': 'Judges an idea by who holds it: everyone, or someone hated.',
    'flag-waving': SHARED.flag,
  },
  simplification: { 'black-and-white fallacy': SHARED.dilemma, 'causal oversimplification': SHARED.cause },
  distraction: {
    'whataboutism/straw men/red herring': 'Dodges the point by a counter-charge, a distortion or a change of subject.',
  },
  call: { slogans: SHARED.slogan, 'thought-terminating cliches': SHARED.killer },
  manipulation: {
    'loaded language': SHARED.loaded,
    'exaggeration/minimisation': SHARED.exaggeration,
    repetition: SHARED.repetition,
  },
});

/** The 36 of ZenPropaganda. */
const ZEN = listOf({
  'attack on reputation': {
    labelling: 'Fixes a label on its target, so that the label is judged and not the facts.',
    'hate speech/slang/name calling': 'Insults or belittles its target.',
    'negative/positive concepts': 'Ties its subject to something that the reader already hates or loves.',
    'casting doubt': SHARED.doubt,
    'guilt by association': 'Condemns by a likeness or link to a hated person or group.',
  },
  justification: {
    'appeal to authority': SHARED.authority,
    'appeal to popularity': 'Says that it is right because everyone thinks so.',
    'appeal to values': 'Invokes a cherished value in place of a reason.',
    'appeal to fear/prejudice': SHARED.fear,
    greenwashing: 'Borrows approval from a claimed care for nature.',
    bluewashing: 'Borrows approval from international bodies or a claimed social good.',
    'flag-waving': SHARED.flag,
    rumours: 'Rests on hearsay or unnamed sources.',
  },
  simplification: {
    'causal simplification': SHARED.cause,
    'consequential simplification': 'Claims that one step must lead to an extreme end.',
    'false dilemma': SHARED.dilemma,
    'simplified interpretation': 'Reduces a complex matter to one convenient reading.',
    stereotypes: 'Gives every member of a group the same trait.',
    'I am like you': 'Seeks trust by posing as an ordinary person.',
  },
  distraction: {
    strawman: "Attacks a distorted version of the other side's view.",
    'red herring': 'Turns attention to something beside the point.',
    whataboutism: 'Answers a charge with a charge against someone else.',
    'appeal to hypocrisy': 'Attacks the other side for inconsistency, and leaves its point unanswered.',
    'distraction by scapegoat': 'Shifts the blame to a convenient person or group.',
    'substitution of an idea': 'Quietly swaps the matter at issue for another.',
  },
  call: {
    slogan: SHARED.slogan,
    'conversation killer': SHARED.killer,
    'appeal to time': 'Presses for action now, before there is time to think.',
    'you should': 'Tells readers what they must think or do.',
    call: 'Urges action without giving a reason.',
  },
  manipulation: {
    'loaded language': SHARED.loaded,
    'sensational and/or provocative headings': 'Uses a headline to shock or bait.',
    repetition: SHARED.repetition,
    'exaggeration/minimization': SHARED.exaggeration,
    'obfuscation/vagueness/obscurantism': 'Stays vague or obscure, so that it cannot be checked.',
    'statistical deception': 'Uses figures in a way that misleads.',
  },
});

/** SemEval's techniques are for English, and ZenPropaganda's for any other language. */
export function techniquesFor(language: string): Technique[] {
  return language === 'en' ? SEMEVAL : ZEN;
}

const lettersOf = (name: string) => name.toLowerCase().replace(/\(pt\)|[^a-z]/g, '');

/** Only letters count, so the data sets' own spellings, like "Name_Calling,Labeling", are found too. */
export function findTechnique(name: string, language: string): Technique | undefined {
  return techniquesFor(language).find(({ technique }) => lettersOf(technique) === lettersOf(name));
}
