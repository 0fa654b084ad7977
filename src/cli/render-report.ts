import type { Argumentation } from '../../domain/argument.ts';
import { type Claim, type Evidence, type Report, VERDICTS, type Verdict } from '../../domain/report.ts';
import type { Range } from '../../domain/text.ts';
import { createExcerpter } from './excerpt.ts';
import { count, type Paint, painterFor, printable } from './terminal.ts';

export interface Layout {
  paint: Paint;
  width: number;
}

const COLOURS = {
  refuted: 'red',
  disputed: 'magenta',
  unsupported: 'yellow',
  unchecked: 'cyan',
  supported: 'green',
} as const satisfies Record<Verdict, string>;

const STANCES = { refutes: 'refuted by', supports: 'supported by', neutral: 'closest in' } as const;
const MAX_QUOTE = 400;

export function layoutFor(stream: NodeJS.WriteStream): Layout {
  return { paint: painterFor(stream), width: Math.max(40, stream.columns || 100) };
}

interface Notice {
  marks: Range[];
  colour: Parameters<Paint>[0];
  kind: string;
  message: string;
  remarks: string[];
}

/** Draws notices on a text as a compiler prints errors. */
export function createNoticeRenderer(name: string, text: string, { paint, width }: Layout) {
  const excerpter = createExcerpter(text);
  return ({ marks, colour, kind, message, remarks }: Notice): string => {
    const { line, column } = excerpter.locate(Math.min(...marks.map((mark) => mark.start)));
    const digits = String(excerpter.locate(Math.max(...marks.map((mark) => mark.end))).line).length;
    const gutter = (label: number | string, rule = '|') => paint('dim', ` ${String(label).padStart(digits)} ${rule}`);
    const place = paint('bold', `${oneLine(name)}:${line}:${column}:`);
    return [
      `${place} ${paint(colour, `${kind}:`)} ${oneLine(message)}`,
      ...excerpter
        .draw(marks, width - digits - 4)
        .flatMap((row) => [
          `${gutter(row.line ?? '')} ${row.text}`,
          ...(row.carets ? [`${gutter('')} ${paint(colour, row.carets)}`] : []),
        ]),
      ...remarks.map((remark) => `${gutter('', '=')} ${remark}`),
      '\n',
    ].join('\n');
  };
}

/** Every claim that is not supported, or on which sources disagree. */
export function renderFindings(name: string, text: string, report: Report, layout: Layout): string {
  const render = createNoticeRenderer(name, text, layout);
  return groupFindings(report.claims)
    .map(({ claim, alike }) =>
      render({
        marks: claim.suspects.length > 0 ? claim.suspects : [claim.span],
        colour: COLOURS[claim.verdict],
        kind: claim.verdict,
        message: claim.reason,
        remarks: [
          ...renderGrounds(claim, layout.paint),
          ...(alike > 0 ? [`and ${count(alike, 'more claim')}, for the same reason`] : []),
        ],
      }),
    )
    .join('');
}

export function renderSummary({ claims, faults }: Report, { paint }: Layout): string {
  if (claims.length === 0) return 'No claims to check.\n';
  const tallies = VERDICTS.flatMap((verdict) => {
    const { length } = claims.filter((claim) => claim.verdict === verdict);
    return length > 0 ? [paint(COLOURS[verdict], `${length} ${verdict}`)] : [];
  });
  const incomplete = claims.some((claim) => claim.verdict === 'unchecked');
  const outcome = faults > 0 ? count(faults, 'fault') : incomplete ? 'Incomplete check' : 'No faults';
  return `${paint('bold', outcome)}: ${tallies.join(', ')} (${count(claims.length, 'claim')}).\n`;
}

/** One failed model or source leaves every claim unchecked for the same reason, which is worth saying once. */
export function groupFindings(claims: Claim[]): { claim: Claim; alike: number }[] {
  const groups = new Map<Claim | string, { claim: Claim; alike: number }>();
  for (const claim of claims) {
    if (claim.verdict === 'supported' && !claim.argumentation) continue;
    const key = claim.verdict === 'unchecked' ? claim.reason : claim;
    const group = groups.get(key);
    if (group) group.alike++;
    else groups.set(key, { claim, alike: 0 });
  }
  return [...groups.values()];
}

/** Where sources disagree, each argument and what became of it; then the rest of the evidence. */
export function renderGrounds({ evidence, argumentation }: Claim, paint: Paint): string[] {
  const line = (one: Evidence) => `${STANCES[one.stance]} ${renderEvidence(one, paint)}`;
  if (!argumentation) return evidence.map(line);
  const argued = argumentation.arguments;
  const rest = evidence.filter(
    (one) => !argued.some(({ source, quote }) => source.id === one.source.id && quote === one.quote),
  );
  return [
    ...argued.flatMap((one, at) => [`[${at + 1}] ${line(one)}`, paint('dim', `    ${renderFate(argumentation, at)}`)]),
    ...rest.map(line),
  ];
}

function renderFate({ arguments: argued, tree }: Argumentation, at: number): string {
  const { status, copies = 0 } = argued[at] ?? {};
  const defeaters = tree[at]?.defeaters ?? [];
  const shown = status === 'reinstated' ? defeaters.flatMap((fallen) => fallen.defeaters) : defeaters;
  const names = shown.map(({ argument, preference }) =>
    status === 'reinstated' || !preference ? `[${argument + 1}]` : `[${argument + 1}] on ${preference}`,
  );
  const by = names.length ? ` by ${[...new Set(names)].join(', ')}` : '';
  return `${status}${by}${copies ? `; the same words in ${count(copies, 'more source')}` : ''}`;
}

function renderEvidence({ source, quote }: Evidence, paint: Paint): string {
  const origin = oneLine(`${source.title ?? source.id}${source.url ? ` <${source.url}>` : ''}`);
  const shown = quote.length > MAX_QUOTE ? `${quote.slice(0, MAX_QUOTE)}…` : quote;
  return `${paint('bold', origin)}: ${quote ? `"${oneLine(shown)}"` : '(private)'}`;
}

export function oneLine(text: string): string {
  return printable(text.replace(/[\t\r\n ]+/g, ' '));
}
