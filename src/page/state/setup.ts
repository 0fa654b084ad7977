import { signal } from '@preact/signals';
import type { ModelProgress } from '../../../domain/events.ts';
import type { PageSetup } from '../../../domain/page.ts';
import { complain } from './notices.ts';
import { get, Unreachable } from './server.ts';

export const setup = signal<PageSetup>();
export const isOffline = signal(false);
export const models = signal<ModelProgress[]>([]);

const POLL_MS = 1000;

/** Asks the server how it is, once a second for as long as that may change. */
export function watchServer(isBusy: () => boolean): void {
  let isReady = false;
  async function poll() {
    if (!setup.value || isOffline.value) setup.value = await get<PageSetup>('page/setup');
    else if (isReady && !models.value.length && !isBusy()) return;
    const status = await get<{ isReady: boolean; models: ModelProgress[] }>('page/models');
    isReady = status.isReady;
    if (status.models.length || models.value.length) models.value = status.models;
    isOffline.value = false;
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
