const NO_ANSWER: Record<string, string> & { en: string } = {
  en: 'The sources do not answer this question.',
  ru: 'Источники не дают ответа на этот вопрос.',
  zh: '所给资料没有回答这个问题。',
  de: 'Die Quellen beantworten diese Frage nicht.',
  fr: 'Les sources ne répondent pas à cette question.',
  es: 'Las fuentes no responden a esta pregunta.',
};

/** What stands in place of an answer of which nothing is left. */
export function noAnswer(language: string): string {
  return NO_ANSWER[language] ?? NO_ANSWER.en;
}

export function isNoAnswer(statement: string): boolean {
  return Object.values(NO_ANSWER).includes(statement);
}
