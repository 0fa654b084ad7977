/** Matches one of `words` as a whole word, or one of `chinese` anywhere. Both are patterns, with `|` between choices. */
export const anyWordOf = (words: string, chinese: string, flags = 'iu') =>
  new RegExp(`(?<!\\p{L})(?:${words})(?!\\p{L})|${chinese}`, flags);
