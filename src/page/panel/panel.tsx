import { ChevronDown, ChevronUp } from 'lucide-preact';
import { review } from '../editor/editor.ts';
import { openSources } from '../files/open.ts';
import { DropZone } from '../parts/drop-zone.tsx';
import { draft, isShared, places } from '../state/draft.ts';
import { isSheetOpen, showTab, TABS, type Tab, tab } from '../state/layout.ts';
import { EvidenceTab } from './evidence-tab.tsx';
import { ReviewTab } from './review-tab.tsx';
import { ScreenTab } from './screen-tab.tsx';

const NAMES = Object.keys(TABS) as Tab[];
const VIEWS = { review: ReviewTab, evidence: EvidenceTab, screen: ScreenTab };

export function Panel() {
  if (isShared.value) {
    return (
      <aside class="panel open" aria-label="Review">
        <div class="tab-panel">
          <ReviewTab />
        </div>
      </aside>
    );
  }

  const View = VIEWS[tab.value];
  const counts: Partial<Record<Tab, number>> = {
    review: review.value.findings.filter(({ claim }) => claim.verdict !== 'supported').length,
    evidence: draft.value.sources.length + places.value.length,
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = move && NAMES.at((NAMES.indexOf(tab.value) + move) % NAMES.length);
    if (!next) return;
    showTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };

  return (
    <aside class={`panel ${isSheetOpen.value ? 'open' : ''}`} aria-label="Review and evidence">
      <div class="tabs">
        <div role="tablist" onKeyDown={onKeyDown}>
          {NAMES.map((name) => (
            <button
              key={name}
              id={`tab-${name}`}
              type="button"
              role="tab"
              aria-selected={name === tab.value}
              aria-controls="tab-panel"
              tabIndex={name === tab.value ? 0 : -1}
              onClick={() => showTab(name)}
            >
              {TABS[name]}
              {counts[name] ? <span class="count">{counts[name]}</span> : null}
            </button>
          ))}
        </div>
        <button
          type="button"
          class="icon sheet-toggle"
          aria-label="Panel"
          aria-expanded={isSheetOpen.value}
          onClick={() => (isSheetOpen.value = !isSheetOpen.value)}
        >
          {isSheetOpen.value ? <ChevronDown /> : <ChevronUp />}
        </button>
      </div>
      <div id="tab-panel" class="tab-panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        <View key={draft.value.id} />
      </div>
      <DropZone label="Add as sources" onFiles={(files) => openSources(files).then(() => showTab('evidence'))} />
    </aside>
  );
}
