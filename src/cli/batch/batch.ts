import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { badInput } from '../../../domain/errors.ts';
import { TASKS, type TaskName } from '../../../domain/tasks.ts';
import { runTask } from '../../run-task.ts';
import { type RequestFlags, readRequestFlags } from '../read-request.ts';
import { openReportFile } from '../report-file.ts';
import { createTally } from '../tally.ts';
import { printMessage, showStatus, toJson } from '../terminal.ts';
import { cannot } from '../user-error.ts';
import { withFactmend } from '../with-factmend.ts';
import { type BatchInput, type InputLine, openBatchInput } from './batch-input.ts';
import { type BatchOutput, openBatchOutput, standardOutput } from './batch-output.ts';
import { parseMapping } from './map-columns.ts';
import { isSettled, type LineJob, LOCAL_EVIDENCE, type Outcome, runLine, usesCorpus } from './run-line.ts';

type BatchFlags = RequestFlags & { task: TaskName; out?: string; map?: string[]; summary?: string };

/** Enough to keep the model busy while other lines are read, searched for or written. */
const LINES_IN_FLIGHT = 4;

export async function batch(path: string, flags: BatchFlags): Promise<number> {
  const { task, out = '-' } = flags;
  const fields = ['id', ...Object.keys(TASKS[task].request.shape)];
  const mapping = parseMapping(flags.map ?? [], fields);
  const defaults = await readRequestFlags(path, flags);
  const [stray] = Object.entries(defaults).find(([name, value]) => value !== undefined && !fields.includes(name)) ?? [];
  if (stray) throw badInput(`The task "${task}" takes no "${stray}". Leave that flag out.`);
  const writeSummary = await openReportFile('--summary', flags.summary, [path, out, ...(flags.source ?? [])]);
  const input = await openBatchInput(path);

  const tally = await withFactmend({ ...flags, evidence: LOCAL_EVIDENCE }, async (factmend) => {
    const job: LineJob = {
      run: (request) => runTask(factmend, task, request, { files: true }),
      fields,
      mapping,
      defaults,
    };
    const needsCorpus = out !== '-' && (await Readable.from(input.lines()).some((line) => usesCorpus(line, job)));
    const identity = {
      input: input.hash,
      'task or flags': createHash('sha256')
        .update(JSON.stringify([task, mapping, defaults]))
        .digest('hex'),
      'settings or version': factmend.fingerprint,
      // One that cannot be read makes its lines unchecked, each with the reason.
      corpus: needsCorpus ? await factmend.corpus.revision().catch(() => '') : '',
      'fact-checks': await factmend.factChecks.revision().catch(() => ''),
      graph: fields.includes('evidence') ? await factmend.graph.revision().catch(() => '') : '',
      ontology: task === 'extract' ? await factmend.ontology.revision() : '',
    };
    const run = (line: InputLine) => runLine(line, job);
    const output =
      out === '-'
        ? standardOutput()
        : await openBatchOutput(out, { input, mapping, identity, run }).catch(cannot(`write ${out}`));
    try {
      return await runLines(input, output, job);
    } finally {
      output.close();
    }
  }).finally(input.close);

  const summary = tally.summary();
  const needsMap = !mapping.length && summary.includes('unknown field');
  const example = fields.includes('sources') ? '--map text=COLUMN --map sources=COLUMN' : '--map text=COLUMN';
  printMessage(needsMap ? `${summary}. To pick your own columns and drop the rest, add ${example}.` : summary);
  await writeSummary?.(toJson(tally.totals(), 2));
  return tally.exitCode();
}

export async function runLines(input: BatchInput, output: BatchOutput, job: LineJob) {
  const settle = async (line: InputLine): Promise<{ outcome: Outcome; kept: boolean }> => {
    const earlier = await output.earlier.next();
    if (!earlier.done && isSettled(earlier.value)) return { outcome: earlier.value, kept: true };
    return { outcome: await runLine(line, job), kept: false };
  };
  const tally = createTally(input.total, {
    item: 'line',
    noClaims: 'abstained',
    hasVerdicts: job.fields.includes('sources'),
  });
  showStatus(tally.progress());
  for await (const { outcome, kept } of Readable.from(input.lines()).map(settle, { concurrency: LINES_IN_FLIGHT })) {
    await output.write(outcome);
    tally.add(outcome, kept);
    showStatus(tally.progress());
  }
  return tally;
}
