import type { Turn } from '../../domain/chat.ts';
import type { Request, Source } from '../../domain/request.ts';
import { findPasted, holdsReference } from './find-reference.ts';
import { splitConfidential } from './split-confidential.ts';

/** A prompt and a tool's results are both the operator's, so where they disagree neither overwrites the other. */
const AUTHORITY = { operator: 0.5, user: 0.1 };

/**
 * A conversation as a request's evidence and context. The assistant's own words are never evidence. `ranksAuthority`
 * says whether authority decides first among sources; if not, a user's text gets none, and so yields all the same.
 */
export function readConversation(turns: Turn[], ranksAuthority: boolean) {
  const sources: Source[] = [];
  const messages: NonNullable<Request['messages']> = [];
  let question: string | undefined;
  for (const [at, { role, text }] of turns.entries()) {
    if (!text.trim()) continue;
    const id = `${role}:${at}`;
    if (role === 'assistant' || role === 'user') messages.push({ role, content: text });
    if (role === 'user') {
      const { documents, own } = findPasted(text);
      const authority = ranksAuthority ? AUTHORITY.user : 0;
      if (documents.length) sources.push({ id, text: documents.join('\n\n'), authority });
      question = own;
    } else if (role === 'tool' || (role === 'system' && holdsReference(text))) {
      const { open, confidential } = splitConfidential(text);
      if (open) sources.push({ id, text: open, authority: AUTHORITY.operator });
      if (confidential) sources.push({ id: `${id}:private`, text: confidential, private: true });
    }
  }
  return { sources, messages, ...(question && { question }) };
}
