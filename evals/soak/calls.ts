import type { Request } from '../../domain/request.ts';
import { createRandom, shuffled } from '../../tools/learning/random.ts';
import { loadRagtruth } from '../sets/ragtruth.ts';
import type { Call } from './watch-server.ts';

/** RAGTruth's answers, alone and joined into long ones. */
export function openCalls(data: string) {
  const all = shuffled(loadRagtruth(data), createRandom(1)).map(({ request }) => request);
  const documents = [...new Set(all.flatMap(({ sources = [] }) => sources))] as string[];
  let next = 0;
  const take = () => all[next++ % all.length] as Request;
  const toCall = (task: string, request: Request): Call => ({
    path: `/v1/${task}`,
    body: Buffer.from(JSON.stringify(request)),
  });

  return {
    short: (task: string) => toCall(task, take()),
    /** Other answers' sources fill it up to `sourceLength`, over again when they run out. */
    long(task: string, textLength: number, sourceLength = 0): Call {
      let text = '';
      const own = new Set<string>();
      while (text.length < textLength) {
        const request = take();
        text += `${request.text}\n\n`;
        for (const source of request.sources ?? []) own.add(source as string);
      }
      const sources = [...own];
      for (let length = sources.join('').length, at = 0; length < sourceLength; at++) {
        const filler = documents[at % documents.length] as string;
        length += filler.length;
        sources.push(filler);
      }
      return toCall(task, { text, sources });
    },
  };
}
