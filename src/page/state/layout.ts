import { signal } from '@preact/signals';
import type { NamedSource } from './draft.ts';

export const TABS = { review: 'Review', evidence: 'Evidence', screen: 'News risk' } as const;
export type Tab = keyof typeof TABS;

export const tab = signal<Tab>('evidence');

/** On a narrow screen, where the margin is a sheet over the draft. */
export const isSheetOpen = signal(false);

export function showTab(name: Tab): void {
  tab.value = name;
  isSheetOpen.value = true;
}

export const dialog = signal<
  | { name: 'export' | 'paste-source' | 'screen-consent' }
  | { name: 'source'; source: NamedSource; quote?: string }
  | undefined
>();

export function closeDialog(): void {
  dialog.value = undefined;
}
