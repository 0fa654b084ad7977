import { join } from 'node:path';
import { parseTar } from 'nanotar';
import type { MarkedText } from '../../domain/manipulation.ts';
import { findTechnique } from '../../domain/techniques.ts';
import { createOffsets } from '../../tools/text/offsets.ts';
import { readBytes, readData, readRecords } from './read-records.ts';

export function loadPtc(data: string, part: 'train' | 'dev'): MarkedText[] {
  return loadArticles(join(data, 'semeval2020-ptc'), `${part}-articles.tar`, `${part}-task-flc-tc.labels`, 'en');
}

export function loadZenPropaganda(data: string): MarkedText[] {
  return loadArticles(join(data, 'zenpropaganda'), 'train-articles.tar', 'train-task2-TC.labels', 'ru');
}

/** Nobody labelled these: they are presumed neutral, so those that may have been asked for rhetoric are left out. */
export function loadAssistantAnswers(data: string): MarkedText[] {
  type Row = { question_id: number; text: string; category?: string };
  const read = (name: string) => readRecords<Row>(join(data, 'assistant-answers', `${name}.jsonl`));
  const plain = read('question').filter(({ category }) => category !== 'roleplay' && category !== 'writing');
  return ['answer_gpt35', 'answer_bard', 'answer_vicuna-13b'].flatMap(read).flatMap(({ question_id, text }) => {
    const question = plain.find((one) => one.question_id === question_id);
    return question ? [{ text, language: 'en', spans: [], group: question.text }] : [];
  });
}

/** Both sets have a file for each article, and a line for each span: article, technique, start, end. */
function loadArticles(folder: string, archive: string, labels: string, language: string): MarkedText[] {
  const rows = readData(join(folder, labels))
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return parseTar(readBytes(join(folder, archive))).flatMap(({ name, text }) => {
    const id = /article(\d+)\.txt$/.exec(name)?.[1];
    if (!id) return [];
    const { toUtf16 } = createOffsets(text);
    const spans = rows
      .filter(([article]) => article === id)
      .map(([, label = '', start, end]) => ({
        start: toUtf16(Number(start)),
        end: toUtf16(Number(end)),
        technique: findTechnique(label, language)?.technique ?? label,
      }));
    return [{ text, language, spans, group: id }];
  });
}
