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

export function approve(): void {
  allowed.value = [...allowed.value, ...unapproved.value.map(keyOf)];
  localStorage.setItem(KEY, JSON.stringify(allowed.value));
}
