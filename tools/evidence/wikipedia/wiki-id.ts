/** What the id of a wiki's page starts with. */
export const WIKI_ID = 'wikipedia:';
