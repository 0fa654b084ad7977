/** Why nothing can be checked or matched, where there is nothing to search. */
export const EMPTY = {
  sources: 'The sources are empty; give at least one that holds text.',
  corpus:
    'There is no evidence to check against: the corpus is empty. ' +
    'Add documents with `factmend corpus add`, give sources, or name wikipedia as evidence.',
  factChecks:
    'There are no fact-checks to search. Fetch the Data Commons feed with `factmend fact-checks sync`, ' +
    'add your own with `factmend fact-checks add FILE`, or set FACTMEND_GOOGLE_KEY.',
  graph: 'There is no evidence to check against: the graph is empty. Add facts with `factmend graph add`.',
};

export const emptyCollection = (name: string) =>
  `The corpus has nothing in a collection "${name}". \`factmend corpus list\` or GET /v1/corpus shows the collections.`;

export const isForEmptyEvidence = (reason: string) => Object.values(EMPTY).includes(reason);

/** Whether a claim's reason, which may join several, holds no failure that could pass by waiting. */
export function isOnlyForEmptyEvidence(reason: string): boolean {
  const empty = [...Object.values(EMPTY), emptyCollection(/collection "([^"]*)"/.exec(reason)?.[1] ?? '')];
  return !empty.reduce((rest, one) => rest.replace(one, ''), reason).trim();
}
