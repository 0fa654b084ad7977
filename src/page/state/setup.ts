import { signal } from '@preact/signals';
import type { ModelProgress } from '../../../domain/events.ts';
import type { PageSetup } from '../../../domain/page.ts';
import { complain } from './notices.ts';
import { get, Unreachable } from './server.ts';

export const setup = signal<PageSetup>();
export const isOffline = signal(false);
export const models = signal<ModelProgress[]>([]);

const POLL_MS = 1000;

let known: { instance?: string; isReady?: boolean } = {};

/** Comes before any words are sent, since a server that was started anew may pass them on to other hosts. */
export async function askServer(): Promise<void> {
  const status = await get<typeof known & { models: ModelProgress[] }>('page/models');
  if (status.instance !== known.instance) setup.value = await get<PageSetup>('page/setup');
  known = status;
  if (status.models.length || models.value.length) models.value = status.models;
  isOffline.value = false;
}

/** Asks the server how it is, once a second for as long as that may change. */
export function watchServer(isBusy: () => boolean): void {
  async function poll() {
    if (isOffline.value || !known.isReady || models.value.length || isBusy()) await askServer();
  }
  async function loop() {
    await poll().catch((error) => {
      if (error instanceof Unreachable) isOffline.value = true;
      else complain(error);
    });
    setTimeout(loop, POLL_MS);
  }
  void loop();
}
