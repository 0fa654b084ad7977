/** Keeps what `load` makes of a store for as long as the store's revision stands. Readers share one loading. */
export function keepLoaded<Loaded>(load: () => Promise<Loaded>): (revision: string) => Promise<Loaded> {
  let kept: { revision: string; loading: Promise<Loaded> } | undefined;
  return (revision) => {
    if (kept?.revision !== revision) {
      kept = { revision, loading: load() };
      kept.loading.catch(() => (kept = undefined));
    }
    return kept.loading;
  };
}
