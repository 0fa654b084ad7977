import { setMaxListeners } from 'node:events';
import { type OrchestrateOptions, orchestrate, type Task } from '../agents/orchestrate.ts';
import { FactmendError, parseInput } from '../domain/errors.ts';
import type { CheckEvent, ModelProgress } from '../domain/events.ts';
import type { Extraction, ExtractRequest } from '../domain/extraction.ts';
import type { Matches, MatchRequest } from '../domain/match.ts';
import type { RepairReport, Report } from '../domain/report.ts';
import { type EvidenceKind, evidenceNamedBy, type Request, requestSchema } from '../domain/request.ts';
import type { Screening, ScreenRequest } from '../domain/screen.ts';
import { type Settings, type SettingsInput, settingsSchema } from '../domain/settings.ts';
import type { StreamEvent, StreamOptions, StreamRequest } from '../domain/stream.ts';
import { createRetrieverSource, type Retriever } from '../tools/evidence/retriever-source.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { type CachedModel, listModels, removeModel } from '../tools/inference/models/model-entries.ts';
import { headPath, readHead, type TrainedHead } from '../tools/storage/head-store.ts';
import { createJudges, modelSettingFor } from './create-judges.ts';
import { type Corpus, openCorpus } from './open-corpus.ts';
import { openEncoders } from './open-encoders.ts';
import type { openExtractor } from './open-extractor.ts';
import { type FactChecks, openFactChecks } from './open-fact-checks.ts';
import { type Graph, openGraph } from './open-graph.ts';
import { openLlm } from './open-llm.ts';
import { openManipulation } from './open-manipulation.ts';
import { openOutside } from './open-outside.ts';
import { type ResolvedSettings, resolveSettings } from './resolve-settings.ts';
import { tenantHome } from './tenant-home.ts';
import { raceAbort, untilAborted } from './until-aborted.ts';

export type FactmendOptions = SettingsInput & {
  /** Told of a model's download, build and load. What it throws is ignored. */
  onProgress?: (progress: ModelProgress) => void;
  /** Any LangChain retriever, as the evidence `retriever`. It is the default evidence unless that is set. */
  retriever?: Retriever;
};

export interface CallOptions {
  signal?: AbortSignal | undefined;
}

export interface ScreenCallOptions extends CallOptions {
  /** Whether `images` may name files. Default: true; set it to false for a request that a stranger wrote. */
  files?: boolean | undefined;
}

/** Bad input rejects with a `FactmendError`. A model or source that fails gives `unchecked` claims instead. */
export interface Factmend {
  readonly settings: Settings;
  /** Of the version, the trained weights and the settings that affect results. */
  readonly fingerprint: string;
  check(request: Request, options?: CallOptions): Promise<Report>;
  repair(request: Request, options?: CallOptions): Promise<RepairReport>;
  /** Earlier fact-checks of a claim or a post. It rejects with `source-unavailable` when there are none to search. */
  match(request: MatchRequest, options?: CallOptions): Promise<Matches>;
  /** Signals that need no evidence. It rejects with `model-unavailable` when a model cannot be had. */
  screen(request: ScreenRequest, options?: ScreenCallOptions): Promise<Screening>;
  /** Terms and relations, as an ontology defines them. It rejects with `model-unavailable` when a model cannot be had. */
  extract(request: ExtractRequest, options?: CallOptions): Promise<Extraction>;
  /** The work of `check` or `repair` as it happens. The last event holds the report. */
  events(task: Task, request: Request, options?: CallOptions): AsyncIterable<CheckEvent>;
  /** Repairs an answer as it is written, and releases it sentence by sentence. The last event holds the report. */
  stream(request: StreamRequest, options?: CallOptions & StreamOptions & { mends?: true }): AsyncIterable<StreamEvent>;
  stream(request: StreamRequest, options: CallOptions & StreamOptions): AsyncIterable<StreamEvent<Report>>;
  /** The local corpus, in `home`. */
  corpus: Corpus;
  /** The fact-check store, in `home`. */
  factChecks: FactChecks;
  /** The knowledge graph, in `home`. */
  graph: Graph;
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
  /** The same models and settings, with stores and caches of the tenant's own. It is closed with this one. */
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
  const head = settings.head ? readHead(headPath(settings.home, settings.head)) : undefined;
  return assembleFactmend(settings, openEncoders(settings, onProgress), head, retriever);
}

/** For training, which tries two heads on one loaded model. */
export function assembleFactmend(
  settings: ResolvedSettings,
  encoders: Encoders,
  head?: TrainedHead,
  retriever?: Retriever,
  outside = openOutside(settings),
): Factmend {
  const manipulation = openManipulation(settings, encoders);
  const judges = createJudges(settings, encoders, head, [manipulation.identity]);
  const { strictness } = settings;
  const local = openCorpus(tenantHome(settings));
  const knowledge = openGraph(tenantHome(settings));
  const retrieved = createRetrieverSource(retriever);
  const earlier = openFactChecks(settings, encoders, outside);
  const llm = openLlm(settings);

  const isNeutral = (request: Request) => request.neutral ?? settings.neutral;

  let closing = createClosing();
  const orClosing = (signal?: AbortSignal) => (signal ? [signal, closing.signal] : [closing.signal]);

  function iterate<Event>({ signal }: CallOptions, start: (signal: AbortSignal) => AsyncIterator<Event>) {
    return untilAborted(orClosing(signal), start);
  }

  function events(task: Task, given: Request, options: CallOptions = {}): AsyncGenerator<CheckEvent> {
    return iterate(options, async function* (signal) {
      const request = parseInput(requestSchema, given, 'request');
      const steps =
        task === 'repair' && isNeutral(request)
          ? (await import('../agents/repair-neutrally.ts')).repairNeutrally
          : orchestrate;
      yield* steps(task, request, await portsFor(request, signal));
    });
  }

  /** Of the corpus and the graph, an empty one is left out, unless nothing else would say why a claim is unchecked. */
  async function defaultEvidence(): Promise<EvidenceKind[]> {
    const kinds = settings.evidence ?? [(await local.isEmpty()) ? 'wikipedia' : 'corpus', 'graph'];
    if (kinds.length < 2 || !kinds.includes('graph')) return kinds;
    const empty = (await knowledge.isEmpty()) ? 'graph' : (await local.isEmpty()) && 'corpus';
    return kinds.filter((kind) => kind !== empty);
  }

  async function portsFor(request: Request, signal: AbortSignal): Promise<OrchestrateOptions> {
    const used = new Set<string>();
    return {
      outside: { ...outside.sources, retriever: retrieved, corpus: local.evidence(request.collections) },
      graph: knowledge.evidence(async (pair, language) => {
        signal.throwIfAborted();
        return (await encoders.open(settings[modelSettingFor([language])])).encode(pair);
      }),
      llm,
      findManipulation:
        settings.manipulation || isNeutral(request) ? manipulation.finder(judges.remember, signal) : undefined,
      preferences: settings,
      ...(await earlier.portsFor(request, evidenceNamedBy(request) ?? (await defaultEvidence()), signal)),
      strictness,
      asOf: request.asOf,
      unsupported: request.unsupported ?? settings.unsupported,
      cite: request.cite ?? settings.cite,
      signal,
      async embed(text) {
        signal.throwIfAborted();
        return (await encoders.open(settings.embedder, 'embedding')).embed(text);
      },
      async rank(query, passage) {
        signal.throwIfAborted();
        return (await encoders.open(settings.ranker, 'ranking')).rank(query, passage);
      },
      findAnswers:
        settings.answerer === 'none' ? undefined : (question, passage) => findAnswers(question, passage, signal),
      async judgeFor(languages) {
        signal.throwIfAborted();
        const judge = await judges.judgeFor(languages);
        used.add(judge.fingerprint);
        return judge;
      },
      fingerprint: () => judges.fingerprint(used),
    };
  }

  /** Without this model a fault is only left unmended, so its failure fails nothing. */
  async function findAnswers(question: string, passage: string, signal: AbortSignal) {
    signal.throwIfAborted();
    try {
      return await (await encoders.open(settings.answerer, 'answering')).findAnswers(question, passage);
    } catch (error) {
      if (error instanceof FactmendError) return [];
      throw error;
    }
  }

  async function run(task: Task, request: Request, callOptions?: CallOptions): Promise<Report> {
    for await (const event of events(task, request, callOptions)) if (event.type === 'report') return event.report;
    throw new Error('The orchestrator ended without a report.');
  }

  async function screen(request: ScreenRequest, { signal, files = true }: ScreenCallOptions = {}): Promise<Screening> {
    return raceAbort(orClosing(signal), async (own) =>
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
    const view = assembleFactmend({ ...settings, tenant }, lent, head, retriever, outside.forTenant(tenant));
    tenants.set(name, view);
    return view;
  }

  return {
    settings,
    forTenant,
    fingerprint: judges.fingerprint(),
    check: (request, callOptions) => run('check', request, callOptions),
    repair: (request, callOptions) => run('repair', request, callOptions) as Promise<RepairReport>,
    match: (request, { signal } = {}) =>
      raceAbort(orClosing(signal), async (own) => (await earlier.search()).match(request, own, judges.fingerprint)),
    screen,
    extract: (request, { signal } = {}) =>
      raceAbort(orClosing(signal), async (own) => (await extractor()).extract(request, own)),
    events,
    stream: (request: StreamRequest, options: CallOptions & StreamOptions = {}) =>
      iterate(options, async function* (signal) {
        yield* (await import('./stream.ts')).stream(request, options, (valid) => portsFor(valid, signal));
      }),
    corpus: local.corpus,
    factChecks: earlier.factChecks,
    graph: knowledge.graph,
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
      await Promise.all([...views, judges.close(), outside.close(), local.close(), earlier.close()]);
    },
  };
}

function createClosing(): AbortController {
  const closing = new AbortController();
  // Every request in flight listens to it.
  setMaxListeners(0, closing.signal);
  return closing;
}
