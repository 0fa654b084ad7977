import type { createWorker } from './create-worker.ts';

let worker: ReturnType<typeof createWorker> | undefined;

export default {
  async fetch(request: Request, variables: object) {
    // Cloudflare refuses a Worker that takes a second to start, so the first request loads the code.
    const { createWorker } = await import('./create-worker.ts');
    worker ??= createWorker(variables);
    return worker.fetch(request);
  },
};
