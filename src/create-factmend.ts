import { setMaxListeners } from 'node:events';
import { parseInput } from '../domain/errors.ts';
import type { ModelProgress } from '../domain/events.ts';
import type { Extraction, ExtractRequest } from '../domain/extraction.ts';
import type { Inference } from '../domain/inference.ts';
import type { Matches, MatchRequest } from '../domain/match.ts';
import { type EvidenceKind, evidenceNamedBy, type Request } from '../domain/request.ts';
import type { Screening, ScreenRequest } from '../domain/screen.ts';
import { type Settings, type SettingsInput, settingsSchema } from '../domain/settings.ts';
import { createRetrieverSource, type Retriever } from '../tools/evidence/retriever-source.ts';
import { asCaller } from '../tools/inference/caller.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { type CachedModel, listModels, removeModel } from '../tools/inference/models/model-entries.ts';
import { headPath, readHead, type TrainedHead } from '../tools/storage/head-store.ts';
import { type CallOptions, type Checker, createChecker, type EvidencePorts } from './create-checker.ts';
import { createJudges } from './create-judges.ts';
import { modelSettingFor } from './model-setting.ts';
import type { Corpus } from './open-corpus.ts';
import { openEncoders } from './open-encoders.ts';
import type { openExtractor } from './open-extractor.ts';
import type { FactChecks } from './open-fact-checks.ts';
import type { Graph } from './open-graph.ts';
import { openInference } from './open-inference.ts';
import { openLlm } from './open-llm.ts';
import { openManipulation } from './open-manipulation.ts';
import { openOutside } from './open-outside.ts';
import { type ResolvedSettings, resolveSettings } from './resolve-settings.ts';
import { hidePaths } from './tenants/hide-paths.ts';
import { openSharedStores, openTenantStores, type SharedStores, type Stores } from './tenants/open-stores.ts';
import { raceAbort } from './until-aborted.ts';

export type FactmendOptions = SettingsInput & {
  /** Told of a model's download, build and load. What it throws is ignored. */
  onProgress?: (progress: ModelProgress) => void;
  /** Any LangChain retriever, as the evidence `retriever`. It is the default evidence unless that is set. */
  retriever?: Retriever;
};

export type { CallOptions };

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

/** Reads only the heads that are set: a model is fetched and loaded when a claim first needs it. */
export function createFactmend({ onProgress, retriever, ...options }: FactmendOptions = {}): Factmend {
  const settings = resolveSettings(options);
  if (retriever) settings.evidence ??= ['retriever'];
  return openFactmend(settings, openEncoders(settings, onProgress), retriever);
}

/** For the CLI, whose model is loading before this file is. */
export function openFactmend(settings: ResolvedSettings, encoders: Encoders, retriever?: Retriever): Factmend {
  const head = settings.head ? readHead(headPath(settings.home, settings.head)) : undefined;
  return assembleFactmend(settings, encoders, head, retriever);
}

/** For training, which tries two heads on one loaded model. */
export function assembleFactmend(
  settings: ResolvedSettings,
  encoders: Encoders,
  head?: TrainedHead,
  retriever?: Retriever,
  outside = openOutside(settings),
  lentStores?: Stores,
): Factmend {
  const manipulation = openManipulation(settings, encoders);
  const judges = createJudges(settings, encoders, head, [manipulation.identity]);
  const operators = lentStores ?? openSharedStores(settings, encoders, outside);
  const { local, earlier, knowledge, shared, ...stores } = openTenantStores(settings, encoders, outside, operators);
  const retrieved = createRetrieverSource(retriever);
  const llm = openLlm(settings);

  let closing = createClosing();
  const orClosing = (signal?: AbortSignal) => (signal ? [signal, closing.signal] : [closing.signal]);

  const runOnce = <Result>(options: CallOptions = {}, work: (signal: AbortSignal) => Promise<Result>) =>
    raceAbort(orClosing(options.signal), (signal) => asCaller({ ...options, signal }, () => work(signal)));

  const inferenceFor = (signal: AbortSignal) => openInference(settings, { encoders, judges, manipulation }, signal);

  /** Of the corpus and the graph, an empty one is left out, unless nothing else would say why a claim is unchecked. */
  async function defaultEvidence(usual = settings.evidence): Promise<EvidenceKind[]> {
    const kinds = usual ?? [(await local.isEmpty()) ? 'wikipedia' : 'corpus', 'graph'];
    if (kinds.length < 2 || !kinds.includes('graph')) return kinds;
    const empty = (await knowledge.isEmpty()) ? 'graph' : (await local.isEmpty()) && 'corpus';
    return kinds.filter((kind) => kind !== empty);
  }

  async function evidenceFor(request: Request, signal: AbortSignal, usual?: EvidenceKind[]): Promise<EvidencePorts> {
    return {
      outside: { ...outside.sources, retriever: retrieved, corpus: local.evidence(request.collections) },
      graph: knowledge.evidence(async (pair, language) => {
        signal.throwIfAborted();
        return (await encoders.open(settings[modelSettingFor([language])])).encode(pair);
      }),
      ...(await earlier.portsFor(request, evidenceNamedBy(request) ?? (await defaultEvidence(usual)), signal)),
    };
  }

  async function screen(
    request: ScreenRequest,
    { files = true, ...options }: ScreenCallOptions = {},
  ): Promise<Screening> {
    return runOnce(options, async (own) =>
      (await import('./screen.ts')).screen(request, {
        settings,
        encoders,
        files,
        signal: own,
        findManipulation: manipulation.finder(judges.remember, own),
        llm,
        fingerprint: judges.fingerprint,
      }),
    );
  }

  let extracting: Promise<ReturnType<typeof openExtractor>> | undefined;
  const extractor = () =>
    (extracting ??= import('./open-extractor.ts').then(({ openExtractor }) =>
      openExtractor(settings, encoders, llm, judges.fingerprint()),
    ));

  const tenants = new Map<string, Factmend>();
  function forTenant(name: string): Factmend {
    const known = tenants.get(name);
    if (known) return known;
    const tenant = parseInput(settingsSchema.shape.tenant.unwrap(), name, 'tenant');
    const lent = { ...encoders, close() {} };
    const own = assembleFactmend({ ...settings, tenant }, lent, head, retriever, outside.forTenant(tenant), operators);
    const view = hidePaths(own);
    tenants.set(name, view);
    return view;
  }

  return {
    settings,
    forTenant,
    fingerprint: judges.fingerprint(),
    ...createChecker({ settings, inferenceFor, evidenceFor, llm, signalsOf: orClosing, stepperFor }),
    match: (request, options) => runOnce(options, (own) => earlier.match(request, own, judges.fingerprint)),
    screen,
    extract: (request, options) => runOnce(options, async (own) => (await extractor()).extract(request, own)),
    infer: (work, options) => runOnce(options, (own) => work(inferenceFor(own))),
    corpus: local.corpus,
    factChecks: earlier.factChecks,
    graph: knowledge.graph,
    shared,
    ontology: { revision: async () => (await extractor()).revision() },
    models: {
      list: () => listModels(settings.cache),
      async pull(name = settings.model) {
        const uses = {
          [settings.embedder]: 'embedding',
          [settings.claimEmbedder]: 'embedding',
          [settings.ranker]: 'ranking',
          [settings.answerer]: 'answering',
          [settings.captioner]: 'captioning',
        } as const;
        return (await encoders.open(name, Object.hasOwn(uses, name) ? uses[name] : 'nli')).load();
      },
      progress: () => encoders.progress(),
      remove: (name) => removeModel(settings.cache, name).finally(() => encoders.forget(name)),
    },
    async close() {
      closing.abort(new DOMException('factmend was closed before the request was done.', 'AbortError'));
      closing = createClosing();
      const views = [...tenants.values()].map((view) => view.close());
      encoders.close();
      await Promise.all([...views, judges.close(), outside.close(), stores.close(), lentStores || operators.close()]);
    },
  };
}

function stepperFor(caller: CallOptions) {
  return <Result>(step: () => Result) => asCaller(caller, step);
}

function createClosing(): AbortController {
  const closing = new AbortController();
  // Every request in flight listens to it.
  setMaxListeners(0, closing.signal);
  return closing;
}
