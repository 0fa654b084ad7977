export type Chrono = typeof import('./chrono-locales.ts');

export const loadChrono = (): Promise<Chrono> => import('./chrono-locales.ts');

/** chrono works in the machine's zone. Noon there is the same day whatever that zone is. */
export function localNoon(date: Date): Date {
  return new Date(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate(), 12);
}
