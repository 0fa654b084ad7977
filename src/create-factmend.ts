import { setMaxListeners } from 'node:events';
import { parseInput } from '../domain/errors.ts';
import type { ModelProgress } from '../domain/events.ts';
import { type EvidenceKind, evidenceNamedBy, type Request } from '../domain/request.ts';
import type { Screening, ScreenRequest } from '../domain/screen.ts';
import { type SettingsInput, settingsSchema } from '../domain/settings.ts';
import { createRetrieverSource, type Retriever } from '../tools/evidence/retriever-source.ts';
import { asCaller } from '../tools/inference/caller.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { listModels, removeModel } from '../tools/inference/models/model-entries.ts';
import { headPath, readHead, type TrainedHead } from '../tools/storage/head-store.ts';
import { type CallOptions, createChecker, type EvidencePorts } from './create-checker.ts';
import { createJudges } from './create-judges.ts';
import type { Factmend, ScreenCallOptions } from './factmend.ts';
import { modelSettingFor } from './model-setting.ts';
import { openEncoders } from './open-encoders.ts';
import type { openExtractor } from './open-extractor.ts';
import { openInference } from './open-inference.ts';
import { openLlm } from './open-llm.ts';
import { openManipulation } from './open-manipulation.ts';
import { openOutside } from './open-outside.ts';
import { type ResolvedSettings, resolveSettings } from './resolve-settings.ts';
import { hidePaths } from './tenants/hide-paths.ts';
import { openSharedStores, openTenantStores, type Stores } from './tenants/open-stores.ts';
import { raceAbort } from './until-aborted.ts';

export type FactmendOptions = SettingsInput & {
  /** Told of a model's download, build and load. What it throws is ignored. */
  onProgress?: (progress: ModelProgress) => void;
  /** Any LangChain retriever, as the evidence `retriever`. It is the default evidence unless that is set. */
  retriever?: Retriever;
};

export type { CallOptions };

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
