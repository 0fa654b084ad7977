import { FactmendError } from '../../domain/errors.ts';
import type { Labelled } from '../../domain/labelled.ts';
import type { Settings } from '../../domain/settings.ts';
import { openRequestSources } from '../../tools/evidence/request-sources.ts';
import { FOLDS, foldOf, type Grouped, groupOf } from '../../tools/judging/training/folds.ts';
import { labelSentences } from '../../tools/judging/training/label-sentences.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { languageOf } from '../../tools/text/language-of.ts';
import { type ModelSetting, modelSettingFor } from '../model-setting.ts';

/** A head fits one model: the one that reads most of the answers. The rest are the `others`. */
export async function chooseModel(answers: Labelled[], settings: Settings) {
  const placed = [];
  for (const answer of answers) placed.push({ answer, setting: await settingOf(answer) });
  const byModel = groupBy(placed, ({ setting }) => settings[setting]);
  const [most = []] = [...byModel.values()].sort((a, b) => b.length - a.length);
  const setting = most[0]?.setting ?? 'model';
  return { setting, chosen: most.map(({ answer }) => answer), others: answers.length - most.length };
}

/** Holds out the first fold that has answers and leaves at least as many to learn from. */
export function holdOut<Answer extends Grouped>(answers: Answer[]): { heldOut: Answer[]; training: Answer[] } {
  const folds = groupBy(answers, foldOf);
  for (let fold = 0; fold < FOLDS; fold++) {
    const heldOut = folds.get(fold);
    if (heldOut && 2 * heldOut.length <= answers.length) {
      return { heldOut, training: answers.filter((answer) => foldOf(answer) !== fold) };
    }
  }
  throw new FactmendError(
    'invalid-input',
    `The answers form too few groups to hold some out: ${new Set(answers.map(groupOf)).size}. Answers with the same sources are one group; add answers on other sources, or give each a "group", such as its question.`,
  );
}

async function settingOf(answer: Labelled): Promise<ModelSetting> {
  const language = languageOf(answer.request);
  if (!openRequestSources(answer.request, language)) {
    const message = `Answer ${answer.id} has no sources, and training never searches. Add them, or drop the answer.`;
    throw new FactmendError('invalid-input', message);
  }
  const sentences = await labelSentences({ request: answer.request, label: 'supported' });
  return modelSettingFor([language, ...sentences.map(({ frame: { input } }) => input.premiseLanguage)]);
}
