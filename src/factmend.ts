import type { ModelProgress } from '../domain/events.ts';
import type { Extraction, ExtractRequest } from '../domain/extraction.ts';
import type { Inference } from '../domain/inference.ts';
import type { Matches, MatchRequest } from '../domain/match.ts';
import type { Screening, ScreenRequest } from '../domain/screen.ts';
import type { Settings } from '../domain/settings.ts';
import type { CachedModel } from '../tools/inference/models/model-entries.ts';
import type { CallOptions, Checker } from './create-checker.ts';
import type { Corpus } from './open-corpus.ts';
import type { FactChecks } from './open-fact-checks.ts';
import type { Graph } from './open-graph.ts';
import type { SharedStores } from './tenants/open-stores.ts';

export interface ScreenCallOptions extends CallOptions {
  /** Whether `images` may name files. Default: true; set it to false for a request that a stranger wrote. */
  files?: boolean | undefined;
}

/** Bad input rejects with a `FactmendError`. A model or source that fails gives `unchecked` claims instead. */
export interface Factmend extends Checker {
  readonly settings: Settings;
  /** Of the version, the trained weights and the settings that affect results. */
  readonly fingerprint: string;
  /** Earlier fact-checks of a claim or a post. It rejects with `no-evidence` when there are none to search. */
  match(request: MatchRequest, options?: CallOptions): Promise<Matches>;
  /** Signals that need no evidence. It rejects with `model-unavailable` when a model cannot be had. */
  screen(request: ScreenRequest, options?: ScreenCallOptions): Promise<Screening>;
  /** Terms and relations, as an ontology defines them. It rejects with `model-unavailable` when a model cannot be had. */
  extract(request: ExtractRequest, options?: CallOptions): Promise<Extraction>;
  /** Lends the configured models to some work, as one request has them. A Worker reaches them through this. */
  infer<Result>(work: (inference: Inference) => Promise<Result>, options?: CallOptions): Promise<Result>;
  /** The local corpus, in `home` or the database. */
  corpus: Corpus;
  /** The fact-check store, in `home` or the database. */
  factChecks: FactChecks;
  /** The knowledge graph, in `home` or the database. */
  graph: Graph;
  /** For a tenant: the operator's stores, which its searches go through too. */
  shared?: SharedStores | undefined;
  /** The files of the `ontology` and `dictionary` settings. Their revision differs after any change to what they say. */
  ontology: { revision(): Promise<string> };
  models: {
    list(): Promise<CachedModel[]>;
    /** Downloads, builds and loads a model ahead of its first use. Default: the English one. */
    pull(name?: string): Promise<void>;
    /** The latest step of each model that is being downloaded or built now. */
    progress(): ModelProgress[];
    /** False when it was not in the cache. */
    remove(name: string): Promise<boolean>;
  };
  /**
   * The same models and settings, with the tenant's own caches, and its stores beside the operator's. Its failures
   * name settings in place of this machine's paths. It is closed with this one.
   */
  forTenant(name: string): Factmend;
  /**
   * Frees the models' memory, and rejects the requests in flight with an `AbortError`. Later calls load the models
   * again. A program need not call it to exit.
   */
  close(): Promise<void>;
}
