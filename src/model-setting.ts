import type { HeadOrigin } from '../tools/judging/head-file.ts';

export type ModelSetting = HeadOrigin['setting'];

export function modelSettingFor(languages: string[]): ModelSetting {
  return languages.every((language) => language === 'en') ? 'model' : 'multilingualModel';
}
