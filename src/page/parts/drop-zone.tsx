import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';

const isDragging = signal(false);
const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');

/** Shows the zones while files are over the page. A file dropped beside them must not replace the page. */
export function watchDrags(): void {
  let timer: ReturnType<typeof setTimeout>;
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    isDragging.value = true;
    clearTimeout(timer);
    timer = setTimeout(() => (isDragging.value = false), 700);
  });
  addEventListener('drop', (event) => {
    if (hasFiles(event)) event.preventDefault();
    isDragging.value = false;
  });
}

/** Covers its parent. Buttons do the same for the keyboard. */
export function DropZone({ label, onFiles }: { label: string; onFiles(files: File[]): void }) {
  const [isOver, setOver] = useState(false);
  if (!isDragging.value) return null;
  return (
    <div
      class={`drop-zone ${isOver ? 'over' : ''}`}
      aria-hidden="true"
      onDragEnter={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={({ dataTransfer }) => {
        setOver(false);
        onFiles([...(dataTransfer?.files ?? [])]);
      }}
    >
      {label}
    </div>
  );
}
