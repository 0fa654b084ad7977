import { createWorker } from './create-worker.ts';

let worker: ReturnType<typeof createWorker> | undefined;

export default {
  fetch(request: Request, variables: object) {
    worker ??= createWorker(variables);
    return worker.fetch(request);
  },
};
