const SOURCES = '(?:passages?|context|documents?|documentation|sources?|texts?|articles?|excerpts?|information|data)';
const SAYS =
  '(?:say|state|mention|specify|contain|provide|include|give|offer|address|discuss|cover|answer|list|indicate)';
const SILENT = new RegExp(
  `\\b${SOURCES}(?: \\w+){0,2} (?:do|does|did)(?: not|n['’]t)(?: \\w+ly)? ${SAYS}\\b|\\bthere (?:is|are|was) no (?:\\w+ )?(?:information|mention|details)\\b.* in the(?: \\w+)? ${SOURCES}\\b|\\bnot (?:\\w+ly )?(?:mentioned|specified|stated|provided) in the(?: \\w+)? ${SOURCES}`,
  'i',
);
/** What follows one of these may assert something. */
const FURTHER_CLAUSE = /[;:]|\b(?:but|although|though|while|because|since|which)\b|, (?:and|so|it|they)\b/i;

const LACKS = /(?:\bnot|n['’]t|\bno) (?:\w+ ){0,3}(?:information|mention(?:ed)?|specif(?:y|ied)|details)\b/;

/** Whether an English sentence says, perhaps among other things, that something is not known. */
export function abstains(statement: string): boolean {
  return LACKS.test(statement) || SILENT.test(statement);
}

/** Whether it says only that the sources are silent. */
export function onlyAbstains(statement: string): boolean {
  return SILENT.test(statement) && !FURTHER_CLAUSE.test(statement);
}
