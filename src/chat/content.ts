import type { Conversation, Turn } from '../../domain/chat.ts';

/** Someone else's JSON, of which only the fields that matter here are looked at. */
export type Json = Record<string, unknown>;

export const isJson = (value: unknown): value is Json => !!value && typeof value === 'object' && !Array.isArray(value);
export const objectOf = (value: unknown): Json => (isJson(value) ? value : {});
export const objectsOf = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isJson) : []);
export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The assistant's own doings, which are no context. */
const OWN_PART = /^(?:refusal|reasoning|(?:redacted_)?thinking|tool[_-](?:use|call|approval-\w+)|function_call)$/;

/** Builds a conversation from messages whose content is a string or a list of typed parts, as every provider's is. */
export function createConversation(flags: Omit<Conversation, 'turns'>) {
  const conversation: Conversation = { ...flags, turns: [] };
  function add(role: Turn['role'], content: unknown, tool: Pick<Turn, 'name' | 'failed'> = {}): void {
    const parts = Array.isArray(content) ? content : [content ?? ''];
    const texts = parts.flatMap((part) => {
      const { text, type } = objectOf(part);
      if (typeof part === 'string' || typeof text === 'string') return String(text ?? part);
      if (role === 'tool' && !type) return JSON.stringify(part);
      conversation.hasUnread ||= !OWN_PART.test(stringOf(type));
      return [];
    });
    conversation.turns.push({ role, text: texts.join('\n\n'), ...tool });
  }
  return { conversation, add };
}
