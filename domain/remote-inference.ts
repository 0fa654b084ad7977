import { z } from 'zod';
import type { ErrorCode } from './errors.ts';
import type { Inference } from './inference.ts';
import type { Judge, JudgeInput } from './judge.ts';
import { LIMITS } from './request.ts';
import { settingsSchema } from './settings.ts';
import { strictObject } from './strict-object.ts';

export const INFERENCE_PATH = '/v1/inference';
export const BATCH_LIMITS = { calls: 64, bytes: 4 * 2 ** 20 } as const;

/** The settings that the agents read. A Worker takes them from its node, so that the two cannot differ. */
export const checkerSettingsSchema = z.object(
  settingsSchema.pick({
    strictness: true,
    unsupported: true,
    cite: true,
    manipulation: true,
    neutral: true,
    prefer: true,
  }).shape,
);

export const nodeSetupSchema = z.object({
  fingerprint: z.string(),
  settings: checkerSettingsSchema,
  findsAnswers: z.boolean(),
  hasLlm: z.boolean(),
});

const text = z.string();
const language = z.string().regex(/^[a-z]{2,3}$/, 'expected a primary language subtag, like en');
const languages = z.array(language).min(1).max(200);

const judgeInput = strictObject({
  statement: text,
  language,
  premise: text,
  premiseLanguage: language,
  evidenceTerms: z.array(text),
  questionTerms: z.array(text),
} satisfies Record<keyof JudgeInput, z.ZodType>);

const call = <const Name, const Inputs extends [z.ZodType, ...z.ZodType[]]>(name: Name & string, ...inputs: Inputs) =>
  strictObject({ name: z.literal(name), inputs: z.tuple(inputs) });

/** A call names a port of `Inference` and its arguments. Only the languages choose a model. */
const callSchema = z.discriminatedUnion('name', [
  call('judgeFor', languages),
  call('judge', languages, judgeInput),
  call('proofread', languages, text, language),
  call('embed', text),
  call('rank', text, text),
  call('findAnswers', text, text),
  call('findManipulation', text.max(LIMITS.text), language),
]);

export const batchSchema = strictObject({
  /** The fingerprint of the node's setup when the request began. */
  setup: z.string(),
  /** The languages of each judge that the request has been given, which count in its fingerprint. */
  judges: z.array(languages).max(200),
  calls: z.array(callSchema).max(BATCH_LIMITS.calls),
});

type Given<Port extends ((...inputs: never[]) => unknown) | undefined> = Awaited<ReturnType<NonNullable<Port>>>;

/** What each call gives: the port's own result, where JSON can hold that. */
export interface Results {
  judgeFor: { fingerprint: string; proofreads: boolean };
  judge: Given<Judge['judge']>;
  proofread: Given<Judge['proofread']>;
  embed: number[];
  rank: Given<Inference['rank']>;
  findAnswers: Given<Inference['findAnswers']>;
  findManipulation: Given<Inference['findManipulation']>;
}

export type CheckerSettings = z.infer<typeof checkerSettingsSchema>;
export type NodeSetup = z.infer<typeof nodeSetupSchema>;
export type Call = z.infer<typeof callSchema>;
export type Batch = z.infer<typeof batchSchema>;
export type InputsOf<Name extends Call['name']> = Extract<Call, { name: Name }>['inputs'];
export type Outcome = { value: Results[Call['name']] } | { error: { code: ErrorCode; message: string } };

export interface BatchReply {
  /** In the order of the calls. */
  outcomes: Outcome[];
  fingerprint: string;
}
