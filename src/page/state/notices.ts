import { signal } from '@preact/signals';
import { messageOf } from '../../../domain/errors.ts';

export const notice = signal<{ text: string; isError: boolean }>();

/** Read out by a screen reader, and not shown. */
export const announcement = signal('');

export function inform(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(error: unknown): void {
  notice.value = { text: messageOf(error), isError: true };
}
