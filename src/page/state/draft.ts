import { computed, signal } from '@preact/signals';
import type { Place } from '../../../domain/page.ts';
import type { EvidenceKind, Source } from '../../../domain/request.ts';
import { doc } from '../editor/editor.ts';
import { newId } from '../review/to-review.ts';
import { setup } from './setup.ts';

export type NamedSource = Source & { id: string };

/** All of a draft but its text and its review, which the editor holds. */
export interface Draft {
  id: string;
  /** What it was opened from, and so what it is saved as. */
  file?: { name: string; docx?: Uint8Array; hasBom?: boolean; hasCrlf?: boolean };
  sources: NamedSource[];
  /** These two are for screening. A picture is kept as a data: URL. */
  headline?: string;
  pictures?: { name: string; url: string }[];
  /** Undefined until the writer chooses, or checks. */
  places?: Place[] | undefined;
  /** Whether changes are checked as they are made. Nothing is sent before that. */
  isLive: boolean;
}

export const blankDraft = (): Draft => ({ id: newId(), sources: [], isLive: false });

export const draft = signal(blankDraft());

/** Whether this is a finished review, with no server behind it. */
export const isShared = signal(false);

export function updateDraft(fields: Partial<Draft>): void {
  draft.value = { ...draft.value, ...fields };
}

export const title = computed(() => {
  const [opening = ''] = doc.value.sliceString(0, 300).trim().split('\n');
  return (
    draft.value.file?.name ??
    (opening.replace(/^#+ |[*_`\\]/g, '').replace(/^(.{50}\S{0,15}).{10,}/u, '$1…') || 'Untitled draft')
  );
});

/** As in the library, a draft with sources is checked against nothing else unless the writer says so. */
export const places = computed(() => {
  const { places, sources } = draft.value;
  const chosen = places ?? (sources.length ? [] : (setup.value?.defaults ?? []));
  return chosen.filter((place) => setup.value?.places[place]);
});

export const evidence = computed((): EvidenceKind[] =>
  draft.value.sources.length ? ['sources', ...places.value] : places.value,
);
