import { Runnable } from '@langchain/core/runnables';
import { createMiddleware, tool } from 'langchain';
import { z } from 'zod';
import { type GuardOptions, guardSchema } from '../../domain/chat.ts';
import { parseInput } from '../../domain/errors.ts';
import type { Source } from '../../domain/request.ts';
import { guardReplies } from '../chat/guard-replies.ts';
import type { Factmend } from '../factmend.ts';
import { conversationOf, GuardedChatModel } from './guarded-chat-model.ts';

/** For `createAgent`. Put it last among the middlewares, so that it guards whichever model they choose. */
export function factmendMiddleware(factmend: Factmend, options: GuardOptions = {}) {
  const guard = parseInput(guardSchema, options, 'middleware options');
  return createMiddleware({
    name: 'factmend',
    wrapModelCall(request, handler) {
      // A tool that the agent cannot run is the provider's own.
      const hasUnread = request.tools.some((one) => !Runnable.isRunnable(one));
      const model = new GuardedChatModel(request.model as never, (messages) =>
        guardReplies(factmend, conversationOf(messages, hasUnread), guard),
      );
      return handler({ ...request, model });
    },
  });
}

/** A tool with which a model checks a draft. It looks in `sources` and in the `evidence` setting, and nowhere else. */
export function factmendTool(factmend: Factmend, { sources = [] }: { sources?: (string | Source)[] } = {}) {
  const outside = factmend.settings.evidence ?? [];
  return tool(
    async ({ text, sources: given = [] }, { signal }) => {
      const all = [...sources, ...given];
      const request = {
        text,
        sources: all,
        evidence: all.length || !outside.length ? ['sources' as const, ...outside] : outside,
      };
      const { verdict, claims, repair } = await factmend.repair(request, { signal });
      const doubted = claims.flatMap(({ statement, verdict, reason, evidence }) =>
        verdict === 'supported'
          ? []
          : { statement, verdict, reason, quotes: evidence.flatMap(({ quote }) => quote || []) },
      );
      return JSON.stringify({ verdict, doubted, mended: repair.text });
    },
    {
      name: 'check_facts',
      description:
        'Checks a text claim by claim against evidence. Gives the doubtful claims and the text with its errors mended.',
      schema: z.object({
        text: z.string().describe('The text to check.'),
        sources: z.array(z.string()).optional().describe('Further documents to check it against, word for word.'),
      }),
    },
  );
}
