import { guardSchema } from '../../domain/chat.ts';
import type { Json } from '../../src/chat/content.ts';
import { guardReplies } from '../../src/chat/guard-replies.ts';
import { renderTable } from '../../src/cli/render-scores.ts';
import { showStatus } from '../../src/cli/terminal.ts';
import { chatCompletions } from '../../src/http/proxy/chat-completions.ts';
import { ownData } from '../paths.ts';
import type { EvalFlags, Job } from '../run/job.ts';
import { renderResult } from '../run/render-result.ts';
import { sample } from '../run/sets.ts';
import { readRecords } from '../sets/read-records.ts';

interface Chat {
  id: string;
  /** As OpenAI's chat API takes them. */
  messages: Json[];
  /** Present when the last reply is wrong. */
  mended?: string;
}

/** Puts each reply of each support chat through the proxy's default mode and `block`, with the messages before it. */
export function planChats({ split, limit, verbose }: EvalFlags): Job {
  const all = readRecords<Chat>(ownData(split === 'tuning' ? 'chats.jsonl' : 'held-out-chats.jsonl'));
  const chats = sample(all, limit);
  return async (factmend) => {
    const results = [];
    for (const { id, messages, mended } of chats) {
      showStatus(`chats: ${results.length}/${chats.length}`);
      const replies = [];
      let blocked = false;
      for (const [at, { role, content }] of messages.entries()) {
        if (role !== 'assistant' || typeof content !== 'string') continue;
        const conversation = chatCompletions.read({ messages: messages.slice(0, at) });
        const guard = (mode: string) =>
          guardReplies(factmend, conversation, guardSchema.parse({ mode, evidence: [], quotes: true })).mend(content);
        const reply = await guard('mend');
        replies.push(reply);
        if (reply.report?.faults) blocked ||= !!(await guard('block')).report?.blocked;
      }
      const verdicts = replies.flatMap(({ report }) => report?.claims.map(({ verdict }) => verdict) ?? []);
      const edited = replies.some(({ isChanged }) => isChanged);
      results.push({
        id,
        isWrong: !!mended,
        edited,
        blocked,
        passed: mended ? replies.at(-1)?.text === mended : !edited,
        verdicts,
        replies,
      });
    }

    const [right, wrong] = [results.filter(({ isWrong }) => !isWrong), results.filter(({ isWrong }) => isWrong)];
    const figures = {
      'correct chats': right.length,
      '  edited': right.filter(({ edited }) => edited).length,
      '  with a refuted claim': right.filter(({ verdicts }) => verdicts.includes('refuted')).length,
      '  with an unsupported claim': right.filter(({ verdicts }) => verdicts.includes('unsupported')).length,
      '  withheld in block mode': right.filter(({ blocked }) => blocked).length,
      'wrong chats': wrong.length,
      '  with a fault reported': wrong.filter(({ replies }) => replies.at(-1)?.report?.faults).length,
      '  stopped in block mode': wrong.filter(({ blocked }) => blocked).length,
      '  mended exactly': wrong.filter(({ passed }) => passed).length,
    };
    const table = renderTable(Object.entries(figures).map(([name, count]) => [name, String(count)]));
    const misses = results.flatMap(({ id, passed, replies }) =>
      passed ? [] : `${id} ${JSON.stringify(replies.map(({ text }) => text))}\n`,
    );
    return {
      text: renderResult(`chats, ${split}`, all.length - chats.length, table, verbose && misses),
      saved: { split, figures, results },
    };
  };
}
