import { createFactmend } from '../create-factmend.ts';
import type { Assignment } from './run-apart.ts';
import { runItem } from './run-item.ts';

process.on('disconnect', () => process.exit());
process.once('message', async ({ settings, item }: Assignment) => {
  const factmend = createFactmend(settings);
  const attempt = await runItem(factmend, item, { onError() {} });
  await factmend.close();
  process.send?.(attempt);
});
