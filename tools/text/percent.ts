/** A probability for a reader. Rounding must not claim certainty. */
export const percent = (share: number) => `${Math.min(99, Math.max(1, Math.round(100 * share)))}%`;
