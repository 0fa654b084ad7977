export function renderResult(
  title: string,
  leftOut: number,
  scores: string,
  misses: string[] | false | undefined,
): string {
  const sampled = leftOut ? `, sampled (${leftOut} left out)` : '';
  return `${title}${sampled}: ${scores}${misses ? `\n${misses.join('')}` : ''}`;
}
