import { computed, signal } from '@preact/signals';
import type { Place } from '../../../domain/page.ts';
import { places } from './draft.ts';
import { setup } from './setup.ts';

export interface Recipient {
  kind: Place | 'llm';
  host: string;
}

const KEY = 'factmend:allowed';
const allowed = signal<string[]>([]);
const keyOf = ({ kind, host }: Recipient) => `${kind} ${host}`;

export function recallConsent(): void {
  allowed.value = JSON.parse(localStorage.getItem(KEY) ?? '[]');
}

/** Whom a check would send words to. */
export const recipients = computed(() => {
  const hosts = places.value.map((kind) => ({ kind, host: setup.value?.places[kind]?.host }));
  return [...hosts, { kind: 'llm', host: setup.value?.llmHost }].filter((one): one is Recipient => Boolean(one.host));
});

/** No check starts while there are any. */
export const unapproved = computed(() => recipients.value.filter((one) => !allowed.value.includes(keyOf(one))));

/** Screening searches nothing, but an LLM reads the draft's rhetoric. */
export const unapprovedLlm = computed(() => unapproved.value.filter(({ kind }) => kind === 'llm'));

export function approve(these: Recipient[]): void {
  allowed.value = [...allowed.value, ...these.map(keyOf)];
  localStorage.setItem(KEY, JSON.stringify(allowed.value));
}
