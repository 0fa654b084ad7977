import { z } from 'zod';
import { preferenceSettings } from './argument.ts';
import { databaseUrlSchema } from './database-url.ts';
import { llmSettings } from './llm.ts';
import { manipulationSettings } from './manipulation.ts';
import { outsideSettings } from './outside-settings.ts';
import { policyFields } from './policy.ts';
import { evidenceKindSchema } from './request.ts';
import { strictObject } from './strict-object.ts';

export const DEFAULT_MODEL = 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli';
export const DEFAULT_MULTILINGUAL_MODEL = 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7';
const DEFAULT_EMBEDDER = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';
const DEFAULT_CLAIM_EMBEDDER = 'sentence-transformers/all-MiniLM-L6-v2';
const DEFAULT_RANKER = 'cross-encoder/ms-marco-MiniLM-L6-v2';
const DEFAULT_ANSWERER = 'distilbert/distilbert-base-cased-distilled-squad';
const DEFAULT_CAPTIONER = 'HuggingFaceTB/SmolVLM-256M-Instruct';

const name = z.string().min(1);

export const settingsSchema = strictObject({
  config: name.optional().describe('A JSON file of settings. Flags and the environment win over it.'),
  model: name.default(DEFAULT_MODEL).describe('The NLI model for English: a name on the hub, or a folder.'),
  multilingualModel: name.default(DEFAULT_MULTILINGUAL_MODEL).describe('The NLI model for every other language.'),
  embedder: name.default(DEFAULT_EMBEDDER).describe('Finds passages in a long source of another language.'),
  claimEmbedder: name.default(DEFAULT_CLAIM_EMBEDDER).describe('Embeds English fact-checks; `embedder` does the rest.'),
  matcher: name.optional().describe('Weights from `factmend train match`, by name or file.'),
  ranker: name.default(DEFAULT_RANKER).describe('Ranks the English passages of the corpus, Wikipedia and the web.'),
  answerer: name
    .default(DEFAULT_ANSWERER)
    .describe('An extractive QA model, which finds a phrase to put in an English claim; `none` does without.'),
  captioner: name.default(DEFAULT_CAPTIONER).describe('A SmolVLM model, which describes the pictures to screen.'),
  head: name
    .optional()
    .describe('A head from `factmend train`, by name or file, for the model that it was trained on.'),
  riskHead: name
    .optional()
    .describe('A head from `factmend train risk`, by name or file, for the languages that it knows.'),
  pictureHead: name.optional().describe('A head from `factmend train pictures`, by name or file.'),
  precision: z.enum(['int8', 'fp32']).default('int8').describe('Of the graph built from safetensors weights.'),
  threads: z.int().min(1).optional().describe('For inference. Default: the available cores, at most 8.'),
  strictness: z
    .number()
    .min(0)
    .max(1)
    .default(0.75)
    .describe('Higher flags more claims; lower gives fewer false alarms.'),
  evidence: z
    .array(evidenceKindSchema)
    .optional()
    .describe('Where to look when a request names no evidence. Default: corpus if it holds anything, else wikipedia.'),
  ontology: name.optional().describe('For extraction: a Turtle or JSON file. Default: a small general ontology.'),
  dictionary: name.optional().describe('For extraction: a CSV table of more terms, with the columns term and class.'),
  unsupported: policyFields.unsupported.default('remove'),
  cite: policyFields.cite.default(false),
  ...manipulationSettings,
  ...outsideSettings,
  ...preferenceSettings,
  ...llmSettings,
  resultCache: z.boolean().default(true).describe('Whether judgements are kept on disk between runs.'),
  tenant: name
    .max(200)
    .optional()
    .describe("Whose stores and caches to use, as an API key's name. Default: the operator's."),
  databaseUrl: databaseUrlSchema,
  home: name.optional().describe("The folder for stores, jobs, caches and heads. Default: the platform's data folder."),
  cache: name.optional().describe("The folder for models. Default: the platform's cache folder."),
});

export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;
