import { z } from 'zod';

const layersFields = { hidden_size: z.int(), num_hidden_layers: z.int(), num_attention_heads: z.int() };

const captionSchema = z.object({
  scale_factor: z.int(),
  vision_config: z.object({ ...layersFields, image_size: z.int(), patch_size: z.int(), layer_norm_eps: z.number() }),
  text_config: z.object({
    ...layersFields,
    num_key_value_heads: z.int(),
    head_dim: z.int(),
    intermediate_size: z.int(),
    rms_norm_eps: z.number(),
    rope_theta: z.number(),
  }),
});

/** The fields of a transformers config.json that we read, with the defaults of that library. */
const fieldsSchema = z.object({
  model_type: z.string(),
  architectures: z.array(z.string()).nullish(),
  id2label: z.record(z.string(), z.string()).default({}),
  max_position_embeddings: z.int().default(512),
  hidden_size: z.int().default(768),
  num_hidden_layers: z.int().default(12),
  num_attention_heads: z.int().default(12),
  hidden_act: z.string().default('gelu'),
  layer_norm_eps: z.number().optional(),
  position_embedding_type: z.string().default('absolute'),
  position_biased_input: z.boolean().default(true),
  relative_attention: z.boolean().default(false),
  max_relative_positions: z.int().default(-1),
  position_buckets: z.int().default(-1),
  pos_att_type: z.union([z.string(), z.array(z.string())]).nullish(),
  share_att_key: z.boolean().default(false),
  pooler_hidden_act: z.string().default('gelu'),
  conv_act: z.string().default('tanh'),
  conv_groups: z.int().default(1),
  ...captionSchema.partial().shape,
});

/** DistilBERT has its own names for four of them. */
export const modelConfigSchema = z
  .looseObject({})
  .transform((config): unknown => {
    if (config.model_type !== 'distilbert') return config;
    const { dim, n_layers = 6, n_heads, activation } = config;
    return {
      ...config,
      hidden_size: dim,
      num_hidden_layers: n_layers,
      num_attention_heads: n_heads,
      hidden_act: activation,
    };
  })
  .pipe(fieldsSchema);

export type ModelConfig = z.infer<typeof modelConfigSchema>;

export type CaptionConfig = z.infer<typeof captionSchema>;

export const writesCaptions = (config: ModelConfig) => config.model_type === 'idefics3';

export function readCaptionConfig(config: ModelConfig): CaptionConfig {
  if (writesCaptions(config)) return captionSchema.parse(config);
  throw new Error('it does not caption pictures: model_type in its config.json must be idefics3, as for SmolVLM');
}

export function canBuildGraph(config: ModelConfig): boolean {
  if (writesCaptions(config)) return true;
  const family = ['bert', 'distilbert', 'deberta-v2'].includes(config.model_type);
  return family && config.hidden_act === 'gelu' && config.position_embedding_type === 'absolute';
}

/** A model with relative positions alone reads past the length that it was trained on. */
export function maxTokens(config: ModelConfig): number {
  if (!config.position_biased_input) return 2 * config.max_position_embeddings;
  // RoBERTa's table starts after its padding index.
  return config.max_position_embeddings - (config.model_type.includes('roberta') ? 2 : 0);
}

export type Label = 'entailment' | 'neutral' | 'contradiction';

/** What each of the model's outputs means. Models differ in their order. */
export function readLabels({ id2label }: ModelConfig): Label[] {
  const names = Object.values(id2label);
  const labels = names.flatMap((name): Label[] => {
    if (/^(entail|support)/i.test(name)) return ['entailment'];
    if (/^(contradict|refute)/i.test(name)) return ['contradiction'];
    return /^(neutral|no[nt]|nei$)/i.test(name) ? ['neutral'] : [];
  });
  if (labels.length === names.length && labels.length > 1 && labels.includes('entailment')) return labels;
  throw new Error(
    `it is not an NLI model: id2label in its config.json names ${names.join(', ') || 'nothing'}, where entailment, neutral and contradiction are needed`,
  );
}

/** Each throws for a model of another kind. */
export const CHECKS_BY_USE = {
  nli: readLabels,
  embedding() {},
  captioning: readCaptionConfig,
  answering({ architectures }: ModelConfig) {
    if (architectures?.some((name) => name.endsWith('ForQuestionAnswering'))) return;
    throw new Error('it does not answer questions: architectures in its config.json names no …ForQuestionAnswering');
  },
  ranking({ id2label }: ModelConfig) {
    if (Object.keys(id2label).length === 1) return;
    throw new Error('it is not a reranker: id2label in its config.json must name exactly one label');
  },
};

export type ModelUse = keyof typeof CHECKS_BY_USE;
