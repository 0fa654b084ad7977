import { messageOf } from '../../domain/errors.ts';

/** A `note` stops nothing. The text of a note or a problem names the fix. */
export interface Finding {
  status: 'ok' | 'note' | 'problem';
  text: string;
}

export const ok = (text: string): Finding => ({ status: 'ok', text });
export const note = (text: string): Finding => ({ status: 'note', text });
export const problem = (text: string): Finding => ({ status: 'problem', text });

/** The library's own errors already name their cause and fix. */
export const failed = (error: unknown) => problem(messageOf(error));
