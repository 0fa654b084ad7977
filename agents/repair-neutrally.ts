import { FactmendError } from '../domain/errors.ts';
import type { CheckEvent } from '../domain/events.ts';
import type { Edit, Repair, RepairReport, Report, Span } from '../domain/report.ts';
import type { Request } from '../domain/request.ts';
import type { Range, Replacement } from '../domain/text.ts';
import { applyEdits, traceBack } from '../tools/text/edits.ts';
import { languageOf } from '../tools/text/language-of.ts';
import { createOffsets, createSpanner } from '../tools/text/offsets.ts';
import { overlaps } from '../tools/text/ranges.ts';
import { findOrNull } from './flag-manipulation.ts';
import { type OrchestrateOptions, orchestrate, type Task } from './orchestrate.ts';
import { proposeRewordings, type Rewording } from './propose-rewordings.ts';

const NO_LLM =
  'Neutral rewording needs an LLM: set llmModel and llmUrl (--llm-model, --llm-url), or leave `neutral` out.';

/**
 * A repair that also has the LLM reword manipulation. The LLM is asked for that first, since the caller asked for it by
 * name; but where a rewording and a mended fact meet, the fact wins. All edits come at the end.
 */
export async function* repairNeutrally(
  task: Task,
  request: Request,
  options: OrchestrateOptions,
): AsyncGenerator<CheckEvent> {
  const llm = options.llm?.(options.signal);
  if (!llm) throw new FactmendError('invalid-input', NO_LLM);
  const { text } = request;
  const language = languageOf(request);
  async function check(other: Request): Promise<Report> {
    for await (const event of orchestrate('check', other, { ...options, llm: undefined })) {
      if (event.type === 'report') return event.report;
    }
    throw new Error('The orchestrator ended without a report.');
  }

  const found = await findOrNull(options.findManipulation, text, language);
  if (!found) llm.note('Nothing was reworded: the text could not be screened for manipulation.');
  const checkAlone = (other: Request) => check({ ...other, evidence: ['sources'] });
  const { rewordings, asked } = await proposeRewordings(text, found ?? [], { language, llm, check: checkAlone });

  for await (const event of orchestrate(task, request, { ...options, llm: () => llm })) {
    if (event.type === 'claim') yield event;
    if (event.type !== 'report') continue;
    const { repair, kept } = await addRewordings(request, event.report as RepairReport, rewordings, check);
    if (kept < asked)
      llm.note(`${asked - kept} of ${asked} sentences got no neutral wording that passed the local check.`);
    for (const edit of repair.edits) yield { type: 'edit', edit };
    yield { type: 'progress', done: text.length, total: text.length };
    yield { type: 'report', report: { ...event.report, repair, llm: llm.usage() } };
  }
}

/** A rewording stays if a fresh check of the whole result finds its sentence supported, or just as it was. */
async function addRewordings(
  request: Request,
  { claims, repair }: RepairReport,
  proposed: Rewording[],
  check: (request: Request) => Promise<Report>,
): Promise<{ repair: Repair; kept: number }> {
  const { text, offsets } = request;
  const { toUtf16 } = createOffsets(offsets === 'codepoint' ? text : '');
  const rangeOf = ({ start, end }: Span) => ({ start: toUtf16(start), end: toUtf16(end) });
  const mended = repair.edits.map(({ span, ...rest }) => ({ ...rangeOf(span), ...rest }));
  const touches = (a: Range, b: Range) => a.start <= b.end && b.start <= a.end;
  const claimsIn = (range: Range) => claims.filter(({ span }) => overlaps(rangeOf(span), range));
  const editsOf = ({ range, edits, techniques }: Rewording): (Replacement & Omit<Edit, 'span'>)[] => {
    const claim = claims.findIndex(({ span }) => overlaps(rangeOf(span), range));
    const reason = `Put into neutral words: ${techniques.join(', ')}.`;
    return edits.map((edit) => ({ ...edit, claim, kind: 'rewording', reason, evidence: [] }));
  };

  let kept = proposed.filter(({ edits }) => !edits.some((edit) => mended.some((other) => touches(edit, other))));
  while (kept.length) {
    const edits = [...mended, ...kept.flatMap(editsOf)].sort((a, b) => a.start - b.start);
    const result = applyEdits(text, edits);
    const fresh = await check({ ...request, text: result, offsets: 'utf16' });
    const back = traceBack(edits);
    const passed = kept.filter(({ range }) => {
      const after = fresh.claims.filter(({ span }) =>
        overlaps({ start: back(span.start), end: back(span.end - 1) + 1 }, range),
      );
      const before = claimsIn(range);
      if (!after.length) return !before.length;
      const isAsItWas = (verdict: string, at: number) => verdict === before[at]?.verdict && verdict !== 'unchecked';
      const wasMended = mended.some((edit) => overlaps(edit, range));
      return after.every(({ verdict }, at) => verdict === 'supported' || (!wasMended && isAsItWas(verdict, at)));
    });
    if (fresh.faults > repair.faults && passed.length === kept.length) break;
    if (passed.length === kept.length) {
      const spanOf = createSpanner(text, offsets);
      const placed = edits.map(({ start, end, ...rest }) => ({ span: spanOf({ start, end }), ...rest }));
      const outcome = { text: result, verdict: fresh.verdict, faults: fresh.faults, rounds: repair.rounds + 1 };
      return { repair: { ...repair, ...outcome, edits: placed }, kept: kept.length };
    }
    kept = passed;
  }
  return { repair, kept: 0 };
}
