import { createInterface } from 'node:readline';
import { openTermSheet } from '../../tools/ontology/term-sheet.ts';
import { EXIT } from './exit-code.ts';
import { count, print, printable, printMessage } from './terminal.ts';
import { cannot } from './user-error.ts';

const HELP = 'Answer y, n, or =Class to accept it in another class. Enter skips, and q stops.';

/** Each decision is saved at once, so that stopping loses none. */
export async function reviewTerms(path: string): Promise<number> {
  const sheet = await openTermSheet(path);
  const waiting = () => sheet.rows().filter((row) => sheet.isAccepted(row) === undefined);
  const rows = waiting();
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();

  async function ask(question: string): Promise<string> {
    for (;;) {
      process.stderr.write(printable(question));
      const { value = 'q' } = await lines.next();
      if (/^(?:y|yes|n|no|q|=.+|)$/i.test(value.trim())) return value.trim();
      printMessage(HELP);
    }
  }

  if (rows.length) printMessage(HELP);
  for (const row of rows) {
    printMessage(`\n  ${sheet.get(row, 'example')}`);
    const answer = await ask(`Is "${sheet.get(row, 'term')}" a term of ${sheet.get(row, 'class')}? `);
    if (/^q/i.test(answer)) break;
    if (!answer) continue;
    if (answer.startsWith('=')) sheet.set(row, 'class', answer.slice(1).trim());
    sheet.set(row, 'accept', /^n/i.test(answer) ? 'no' : 'yes');
    await sheet.save().catch(cannot(`write ${path}`));
  }
  input.close();
  await print(`Reviewed ${count(rows.length - waiting().length, 'term')}; ${waiting().length} left.\n`);
  return EXIT.clean;
}
