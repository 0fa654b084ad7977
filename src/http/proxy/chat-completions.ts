import { createConversation, type Json, objectOf, objectsOf, stringOf } from '../../chat/content.ts';
import type { Outcome } from '../../chat/guard-replies.ts';
import { type Dialect, moveOffsets } from './dialect.ts';

/** With these, the provider searches or reads on its own side. */
const SEARCH_FIELDS = ['web_search_options', 'search_parameters', 'data_sources', 'documents', 'plugins'];
const SEARCH_MODEL = /search|sonar|:online/;

const isSet = (value: unknown) => value !== null && value !== undefined && value !== '';

function endingOf(reason: unknown, outcome: Outcome | undefined) {
  return outcome?.report?.blocked && (reason === 'stop' || reason === 'length') ? 'content_filter' : reason;
}

export const chatCompletions: Dialect = {
  read(request) {
    const { conversation, add } = createConversation({
      isStructured: stringOf(objectOf(request.response_format).type).startsWith('json'),
      hasUnread:
        SEARCH_FIELDS.some((field) => isSet(request[field])) ||
        SEARCH_MODEL.test(stringOf(request.model)) ||
        objectsOf(request.tools).some(({ type }) => type !== 'function' && type !== 'custom'),
    });
    const names = new Map<unknown, unknown>();
    for (const { role, content, name, tool_calls, tool_call_id } of objectsOf(request.messages)) {
      for (const call of objectsOf(tool_calls)) names.set(call.id, objectOf(call.function ?? call.custom).name);
      if (role === 'user' || role === 'assistant') add(role, content);
      else if (role === 'system' || role === 'developer') add('system', content);
      else add('tool', content, { name: stringOf(names.get(tool_call_id) ?? name) });
    }
    return conversation;
  },

  async mend(reply, lanes) {
    const mending = objectsOf(reply.choices).map(async (choice, at) => {
      const message = objectOf(choice.message);
      const outcome = await lanes.settle(String(at), stringOf(message.content));
      if (!outcome?.isChanged) return;
      message.content = outcome.text;
      message.annotations &&= moveOffsets(message.annotations, outcome);
      // They spell out the text as it was.
      choice.logprobs &&= null;
      choice.finish_reason = endingOf(choice.finish_reason, outcome);
    });
    await Promise.all(mending);
  },

  stream(lanes, send, passes) {
    let envelope: Json = {};
    /** A chunk that may be the last, and so may have to carry the report. */
    let held: Json | undefined;
    const logprobs = new Map<string, Json[]>();
    function emit(chunk: Json, mayBeLast = false) {
      if (held) send(held);
      held = mayBeLast ? chunk : undefined;
      if (!mayBeLast) send(chunk);
    }

    /** Gives what is left of the choice once its text has gone to its lane; undefined when that is nothing. */
    async function takeChoice(choice: Json): Promise<Json | undefined> {
      const { index, delta: given, logprobs: tokens, ...rest } = choice;
      const { content, role, ...delta } = objectOf(given);
      const [key, text, own] = [String(index ?? 0), stringOf(content), envelope];
      const sendDelta = (part: Json) => {
        if (!passes) emit({ ...own, choices: [{ index, delta: part, logprobs: null, finish_reason: null }] });
      };
      if (text && role) sendDelta({ role, content: '' });
      lanes.push(key, text, (checked) => sendDelta({ content: checked }));
      if (text && tokens) logprobs.set(key, [...(logprobs.get(key) ?? []), objectOf(tokens)]);

      // What follows the text must not overtake it.
      const ends = rest.finish_reason || objectsOf(delta.tool_calls).length || delta.function_call;
      const outcome = rest.finish_reason || (ends && !passes) ? await lanes.close(key) : undefined;
      const left = text ? { index, delta, logprobs: null, ...rest } : { ...choice };
      if (!rest.finish_reason) return !text || Object.values({ ...delta, ...rest }).some(isSet) ? left : undefined;
      const kept = outcome?.isChanged ? [] : (logprobs.get(key) ?? []).flatMap(({ content }) => objectsOf(content));
      if (kept.length) left.logprobs = { content: kept, refusal: null };
      return { ...left, finish_reason: endingOf(rest.finish_reason, outcome) };
    }

    return {
      async take(chunk) {
        const { choices, usage, ...rest } = chunk;
        const given = objectsOf(choices);
        if (given.length) envelope = { ...rest, ...(usage === null && { usage }) };
        else if (usage || chunk.error) await lanes.closeAll();
        const left: Json[] = [];
        for (const choice of given) left.push(...[(await takeChoice(choice)) ?? []].flat());
        const mayBeLast = given.length ? given.some((choice) => choice.finish_reason) : !!usage;
        if (passes || !given.length) emit(chunk, mayBeLast);
        else if (left.length || usage) emit({ ...chunk, choices: left }, mayBeLast);
      },
      end() {
        const factmend = lanes.summary();
        if (factmend) send({ ...(held ?? { ...envelope, choices: [] }), factmend });
        else if (held) send(held);
      },
    };
  },
};
