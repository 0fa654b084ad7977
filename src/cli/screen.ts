import { badInput } from '../../domain/errors.ts';
import type { ScreenRequest } from '../../domain/screen.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { EXIT } from './exit-code.ts';
import { renderManipulation, renderRhetoric, summariseManipulation } from './render-manipulation.ts';
import { layoutFor } from './render-report.ts';
import { renderPictures, renderRisk } from './render-signals.ts';
import { print, printMessage, showStatus, toJson } from './terminal.ts';
import { readTextFile, STDIN } from './text-file.ts';
import { withFactmend } from './with-factmend.ts';

type ScreenFlags = SettingsInput &
  Pick<ScreenRequest, 'title' | 'domain' | 'language' | 'offsets'> & { json?: boolean; image?: string[] };

export async function screen(path = STDIN, flags: ScreenFlags): Promise<number> {
  const { name, text } = await readTextFile(path);
  if (!text.trim()) throw badInput(`${name} is empty. Give the text to screen as a file, or pipe it in.`);
  // Marking up the text takes JavaScript's own offsets.
  const request = {
    text,
    title: flags.title,
    images: flags.image,
    domain: flags.domain,
    language: flags.language,
    offsets: flags.json ? flags.offsets : undefined,
  };
  const screening = await withFactmend(flags, (factmend) => {
    showStatus('Screening');
    return factmend.screen(request);
  });
  const layout = layoutFor(process.stdout);
  const { manipulation } = screening;
  await print(
    flags.json
      ? toJson(screening, 2)
      : renderManipulation(name, text, manipulation, layout) +
          renderRhetoric(screening.rhetoric) +
          summariseManipulation(manipulation, layout) +
          renderRisk(screening.risk, layout) +
          renderPictures(screening.pictures, layout),
  );
  for (const note of [...screening.notes, ...(screening.llm?.notes ?? [])]) printMessage(`note: ${note}`);
  return EXIT.clean;
}
