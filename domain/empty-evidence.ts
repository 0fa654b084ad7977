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

/** Unlike a failure, this does not pass by waiting. */
export const isForEmptyEvidence = (reason: string) => Object.values(EMPTY).includes(reason);
