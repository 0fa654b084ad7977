import { computed, signal } from '@preact/signals';
import type { Screening, ScreenRequest } from '../../../domain/screen.ts';
import { doc } from '../editor/editor.ts';
import { unapprovedLlm } from './consent.ts';
import { draft, updateDraft } from './draft.ts';
import { dialog } from './layout.ts';
import { announcement, complain } from './notices.ts';
import { post } from './server.ts';
import { askServer } from './setup.ts';

/** In pixels. The model sees less than this, and a camera's file would fill the browser's storage. */
const LONGEST_SIDE = 1024;
const HEADLINE = /^\s*#+ (.{1,300})(?:\n|$)/;

const last = signal<{ request: ScreenRequest; result: Screening }>();
export const isScreening = signal(false);

/** A long text is judged by its headline, which is the opening heading unless the writer gives another. */
export const request = computed((): ScreenRequest => {
  const { headline, pictures = [] } = draft.value;
  const whole = doc.value.toString();
  const [heading = '', opening] = HEADLINE.exec(whole) ?? [];
  const images = pictures.map(({ url }) => url);
  return { title: headline ?? opening, text: whole.slice(heading.length), ...(images.length > 0 && { images }) };
});

/** Undefined once the text or the pictures have changed. */
export const screening = computed(() => (last.value?.request === request.value ? last.value.result : undefined));

export async function screenDraft(): Promise<void> {
  if (isScreening.value) return;
  const asked = request.value;
  isScreening.value = true;
  try {
    await askServer();
    if (unapprovedLlm.value.length) {
      dialog.value = { name: 'screen-consent' };
      return;
    }
    last.value = { request: asked, result: await post('v1/screen', asked) };
    announcement.value = 'Screened.';
  } catch (error) {
    complain(error);
  } finally {
    isScreening.value = false;
  }
}

export async function addPictures(files: File[]): Promise<void> {
  for (const file of files) {
    const url = await shrink(file).catch(() => complain(`${file.name} is not a picture that this browser can read.`));
    const others = draft.value.pictures?.filter((one) => one.url !== url) ?? [];
    if (url) updateDraft({ pictures: [...others, { name: file.name, url }] });
  }
}

async function shrink(file: File): Promise<string> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width = 1, height = 1] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  return canvas.toDataURL('image/jpeg', 0.92);
}
