import { signal } from '@preact/signals';

const STORED = 'factmend:key';

/** Set while the server waits for a key. `enter` lets every waiting call go on. */
export const keyRequest = signal<{ wasRefused: boolean; entered: Promise<void>; enter(key: string): void }>();

/** It lasts as long as the tab. */
export const currentKey = () => sessionStorage.getItem(STORED) ?? '';

/** Resolves when there is another key to try than the one that was `refused`. */
export async function askForKey(refused: string): Promise<void> {
  if (currentKey() !== refused) return;
  if (!keyRequest.value) {
    let resume: () => void;
    const entered = new Promise<void>((resolve) => {
      resume = resolve;
    });
    const enter = (key: string) => {
      sessionStorage.setItem(STORED, key);
      keyRequest.value = undefined;
      resume();
    };
    keyRequest.value = { wasRefused: refused !== '', entered, enter };
  }
  await keyRequest.value.entered;
}
