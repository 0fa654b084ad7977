import { createConversation, type Json, objectOf, objectsOf, stringOf } from '../../chat/content.ts';
import type { Lanes } from '../../chat/lanes.ts';
import { type Dialect, moveOffsets } from './dialect.ts';

/** With these, part of the context is stored on the provider's side. */
const STORED_FIELDS = ['previous_response_id', 'conversation', 'prompt'];

async function mendPart(part: Json, key: string, lanes: Lanes): Promise<void> {
  const outcome = await lanes.settle(key, stringOf(part.text));
  if (!outcome || outcome.text === part.text) return;
  part.text = outcome.text;
  part.annotations &&= moveOffsets(part.annotations, outcome);
  part.logprobs &&= [];
}

const textsOf = (item: Json) => (item.type === 'message' ? objectsOf(item.content) : []);
const isText = ({ type }: Json) => type === 'output_text';

async function mendItem(item: Json, at: unknown, lanes: Lanes): Promise<void> {
  await Promise.all(textsOf(item).map((part, index) => isText(part) && mendPart(part, `${at}.${index}`, lanes)));
}

export const responses: Dialect = {
  read(request) {
    const { conversation, add } = createConversation({
      isStructured: stringOf(objectOf(objectOf(request.text).format).type).startsWith('json'),
      hasUnread:
        STORED_FIELDS.some((field) => request[field]) ||
        objectsOf(request.tools).some(({ type }) => type !== 'function' && type !== 'custom'),
    });
    add('system', request.instructions);
    if (typeof request.input === 'string') add('user', request.input);
    const names = new Map<unknown, unknown>();
    for (const { type, role, content, call_id, name, output } of objectsOf(request.input)) {
      if (role) add(role === 'user' || role === 'assistant' ? role : 'system', content);
      else if (/^(?:function|custom_tool)_call$/.test(stringOf(type))) names.set(call_id, name);
      else if (/^(?:function|custom_tool)_call_output$/.test(stringOf(type)))
        add('tool', output, { name: stringOf(names.get(call_id)) });
      else conversation.hasUnread ||= type !== 'reasoning';
    }
    return conversation;
  },

  async mend(reply, lanes) {
    const items = objectsOf(reply.output);
    await Promise.all(items.map((item, at) => mendItem(item, at, lanes)));
    const texts = items.flatMap(textsOf).filter(isText);
    reply.output_text &&= texts.map(({ text }) => text).join('');
  },

  stream(lanes, send, passes) {
    let sequence: number | undefined;
    /** They point into the text, so they wait for it. */
    const annotations = new Map<string, Json[]>();
    function emit(event: Json) {
      const { sequence_number: own } = event;
      if (passes || typeof own !== 'number') return send(event);
      sequence = sequence === undefined ? own : sequence + 1;
      send({ ...event, sequence_number: sequence });
    }

    return {
      async take(event) {
        const type = stringOf(event.type).replace(/^response\./, '');
        const key = `${event.output_index ?? 0}.${event.content_index ?? 0}`;
        if (type === 'output_text.delta') {
          const logprobs = event.logprobs && [];
          lanes.push(key, stringOf(event.delta), (delta) => passes || emit({ ...event, delta, logprobs }));
          if (!passes) return;
        } else if (type === 'output_text.annotation.added' && !passes) {
          return void annotations.set(key, [...(annotations.get(key) ?? []), event]);
        } else if (type === 'output_text.done') {
          await mendPart(event, key, lanes);
          const outcome = await lanes.close(key);
          for (const added of annotations.get(key) ?? [])
            emit(outcome ? { ...added, annotation: moveOffsets(added.annotation, outcome) } : added);
        } else if (type === 'content_part.done' && isText(objectOf(event.part))) {
          await mendPart(objectOf(event.part), key, lanes);
        } else if (type === 'output_item.done') {
          await mendItem(objectOf(event.item), event.output_index ?? 0, lanes);
        } else if (/^(?:completed|incomplete|failed|error)$/.test(type)) {
          const response = objectOf(event.response);
          await lanes.closeAll();
          await responses.mend(response, lanes);
          response.factmend = lanes.summary();
        }
        emit(event);
      },
      end() {},
    };
  },
};
