import { existsSync } from 'node:fs';
import { badInput } from '../../domain/errors.ts';
import type { Extraction, ExtractRequest } from '../../domain/extraction.ts';
import type { SettingsInput } from '../../domain/settings.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { datatypeOf, isValueClass } from '../../tools/ontology/build-ontology.ts';
import { openTermSheet } from '../../tools/ontology/term-sheet.ts';
import { createOffsets } from '../../tools/text/offsets.ts';
import { oneLine } from '../../tools/text/one-line.ts';
import { resolveSettings } from '../resolve-settings.ts';
import { EXIT } from './exit-code.ts';
import { pickSettings } from './setting-flags.ts';
import { count, painterFor, print, printable, printMessage, showStatus, toJson } from './terminal.ts';
import { readSourceFile, STDIN } from './text-file.ts';
import { cannot } from './user-error.ts';
import { withFactmend } from './with-factmend.ts';

type ExtractFlags = SettingsInput &
  Pick<ExtractRequest, 'language' | 'offsets' | 'format'> & { json?: boolean; propose?: boolean };

/** How much of the text on each side of a new term its reviewer is shown. */
const CONTEXT = 50;

export async function extract(path = STDIN, flags: ExtractFlags): Promise<number> {
  const { dictionary } = resolveSettings(pickSettings(flags));
  if (flags.propose && !dictionary) throw badInput('--propose needs a table to write to. Add --dictionary terms.csv.');
  const { name, text } = await readSourceFile(path);
  if (!text.trim()) throw badInput(`${name} is empty. Give the text as a file, or pipe it in.`);
  if (flags.propose && dictionary && !existsSync(dictionary)) await propose(dictionary, []);

  const { language, offsets, format } = flags;
  const result = await withFactmend(flags, (factmend) => {
    showStatus('Extracting');
    return factmend.extract({ text, language, offsets, format });
  });
  const json = flags.json ? result : result.jsonLd;
  await print(json ? toJson(json, 2) : result.turtle ? printable(result.turtle) : render(result));
  for (const note of result.llm?.notes ?? []) printMessage(`note: ${note}`);

  if (flags.propose && dictionary) {
    const toUtf16 = offsets === 'codepoint' ? createOffsets(text).toUtf16 : (offset: number) => offset;
    const fresh = result.terms.filter(
      (term) => !term.entry && !term.value && !isValueClass(term.class) && !datatypeOf({ name: term.class }),
    );
    const terms = fresh.map(({ span, class: own }) => {
      const example = text.slice(Math.max(0, toUtf16(span.start) - CONTEXT), toUtf16(span.end) + CONTEXT);
      return { term: oneLine(span.text), class: own, example: oneLine(example) };
    });
    const added = await propose(dictionary, terms);
    printMessage(`${count(added, 'new term')} to review: factmend terms review ${dictionary}`);
  }
  return EXIT.clean;
}

async function propose(path: string, terms: Record<'term' | 'class' | 'example', string>[]): Promise<number> {
  const sheet = await openTermSheet(path, { mayBeNew: true });
  const added = sheet.propose(terms);
  if (added || !existsSync(path)) await sheet.save().catch(cannot(`write ${path}`));
  return added;
}

function render({ terms, relations }: Extraction): string {
  const paint = painterFor(process.stdout);
  const show = (text: string) => printable(oneLine(text));
  const classes = Array.from(
    groupBy(terms, (term) => term.class),
    ([name, own]) => {
      return `${paint('bold', `${show(name)}:`)} ${[...new Set(own.map(({ span }) => show(span.text)))].join('; ')}\n`;
    },
  );
  const triples = relations.map(
    ({ subject, predicate, object }) => `${show(subject)} ${paint('cyan', `-${show(predicate)}->`)} ${show(object)}\n`,
  );
  const summary = `${count(terms.length, 'term')}, ${count(relations.length, 'relation')}.\n`;
  return [classes.join(''), [...new Set(triples)].join(''), summary].filter(Boolean).join('\n');
}
