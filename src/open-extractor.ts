import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { extract } from '../agents/extract.ts';
import { createLlmAnswerer } from '../agents/llm-answerer.ts';
import type { Embed } from '../domain/encoder.ts';
import { FactmendError, parseInput } from '../domain/errors.ts';
import { EXTRACTION_LIMITS, type Extraction, type ExtractRequest, extractRequestSchema } from '../domain/extraction.ts';
import type { OpenLlm } from '../domain/llm.ts';
import type { Ontology } from '../domain/ontology.ts';
import { type ExtractionHead, loadExtractionHead } from '../tools/extraction/local/head.ts';
import { createLocalAnswerer } from '../tools/extraction/local/local-answerer.ts';
import { createMeanings } from '../tools/extraction/local/meanings.ts';
import { readTokens } from '../tools/extraction/local/network.ts';
import { createReader } from '../tools/extraction/local/reader.ts';
import { type Guide, openGuide } from '../tools/extraction/questions.ts';
import { writeJsonLd, writeTurtle } from '../tools/extraction/write-rdf.ts';
import { forEveryone } from '../tools/inference/caller.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { GRAPH_VERSION } from '../tools/inference/models/layout.ts';
import { embedEach } from '../tools/ontology/dictionary.ts';
import { GENERAL } from '../tools/ontology/general.ts';
import { readOntology, withTextFile } from '../tools/ontology/read-ontology.ts';
import { storeVectors } from '../tools/ontology/stored-vectors.ts';
import { openTermSheet, withTerms } from '../tools/ontology/term-sheet.ts';
import { hashOf } from '../tools/storage/hash.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

type Known = Guide & { revision: string };

const KEPT = { vectors: 20_000, ontologies: 8 };

export function openExtractor(
  settings: ResolvedSettings,
  encoders: Encoders,
  llm: OpenLlm | undefined,
  fingerprint: string,
) {
  const openEmbedder = () => encoders.open(settings.embedder, 'embedding');
  const vectors = new LRUCache<string, Promise<Float32Array>>({ max: KEPT.vectors });
  const guides = new LRUCache<string, Promise<Known>>({ max: KEPT.ontologies });
  const embed: Embed = (text) => remember(vectors, text, async () => (await openEmbedder()).embed(text));
  const meaningOf = createMeanings(embed);
  let head: Promise<ExtractionHead> | undefined;

  /** The files are read again when they have changed, so that a server takes up reviewed terms. */
  async function ownGuide(): Promise<Known> {
    const { ontology: path, dictionary } = settings;
    const states = [path, dictionary].map(
      (file) => file && stat(file).then(({ mtimeMs, size }) => [mtimeMs, size], String),
    );
    return remember(guides, JSON.stringify(await Promise.all(states)), async () => {
      const ontology = path
        ? await withTextFile(path, (text) => withinLimits(readOntology(text)))
        : readOntology(GENERAL);
      const whole = dictionary
        ? withinLimits(withTerms(ontology, await openTermSheet(dictionary), dictionary))
        : ontology;
      const model = async () => [(await openEmbedder()).weights, GRAPH_VERSION, settings.precision];
      const embedAll = settings.resultCache
        ? storeVectors(embedEach(embed), join(settings.home, 'vectors'), model)
        : embedEach(embed);
      return { ...openGuide(whole, embedAll), revision: hashOf(whole) };
    });
  }

  function givenGuide(given: string | object): Promise<Known> {
    const text = typeof given === 'string' ? given : JSON.stringify(given);
    if (text.length > EXTRACTION_LIMITS.ontology) {
      throw new FactmendError(
        'too-large',
        `The ontology is over ${EXTRACTION_LIMITS.ontology} characters; give it as the \`ontology\` setting.`,
      );
    }
    if (/^[^\s{]*$|^.*\.(?:ttl|json|owl|nt)$/.test(text)) {
      throw new FactmendError(
        'invalid-input',
        "Invalid request: ontology: expected the ontology itself. A file's name goes in the `ontology` setting.",
      );
    }
    return remember(guides, hashOf(text), async () => {
      const ontology = withinLimits(readOntology(given));
      return { ...openGuide(ontology, embedEach(embed)), revision: hashOf(ontology) };
    });
  }

  async function openModels() {
    head ??= loadExtractionHead();
    const [{ weights, hash, ...trainedOn }, encoder, embedder] = await Promise.all([
      head,
      encoders.open(settings.multilingualModel),
      openEmbedder(),
    ]);
    const misfit =
      (encoder.weights !== trainedOn.encoder && 'multilingualModel') ||
      (embedder.weights !== trainedOn.embedder && 'embedder');
    if (misfit) {
      const cause = `Extraction was trained on the default ${misfit}, and ${settings[misfit]} has other weights.`;
      throw new FactmendError('model-unavailable', `${cause} Leave that setting out.`);
    }
    const reader = createReader(weights, (excerpt) => readTokens(excerpt, encoder), meaningOf);
    return { hash, rank: reader.rank, local: createLocalAnswerer(weights, { reader, embed, meaningOf }, encoder) };
  }

  return {
    revision: async () => (await ownGuide()).revision,
    async extract(given: ExtractRequest, signal: AbortSignal): Promise<Extraction> {
      const request = parseInput(extractRequestSchema, given, 'request');
      const guide = await (request.ontology === undefined ? ownGuide() : givenGuide(request.ontology));
      const { hash, rank, local } = await openModels();
      const asked = llm && createLlmAnswerer(() => llm(signal), local);
      const found = await extract(request, { guide, answerer: asked ?? local, rank, embed, signal });
      return {
        ...found,
        ...(request.format === 'turtle' && { turtle: await writeTurtle(found, guide) }),
        ...(request.format === 'json-ld' && { jsonLd: writeJsonLd(found, guide) }),
        fingerprint: hashOf([fingerprint, hash, guide.revision]).slice(0, 16),
        ...(asked && { llm: asked.usage() }),
        ...(request.metadata !== undefined && { metadata: request.metadata }),
      };
    },
  };
}

function withinLimits(ontology: Ontology): Ontology {
  const { classes, relations, entities } = ontology;
  if (!classes.some(({ name }) => name !== 'number' && name !== 'date')) {
    throw new FactmendError('invalid-input', 'Invalid ontology: it has no classes.');
  }
  const counts = { classes: classes.length, relations: relations.length, terms: entities.length };
  for (const [kind, count] of Object.entries(counts) as [keyof typeof counts, number][]) {
    const most = EXTRACTION_LIMITS[kind];
    if (count > most)
      throw new FactmendError(
        'too-large',
        `The ontology has ${count} ${kind}, and the limit is ${most}. Give the part that the texts are about.`,
      );
  }
  return ontology;
}

/** A failure is not kept, since it may pass. */
function remember<Value>(
  cache: LRUCache<string, Promise<Value>>,
  key: string,
  make: () => Promise<Value>,
): Promise<Value> {
  let value = cache.get(key);
  if (!value) {
    value = forEveryone(make);
    cache.set(key, value);
    value.catch(() => cache.delete(key));
  }
  return value;
}
