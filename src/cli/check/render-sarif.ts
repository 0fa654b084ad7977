import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Log, Notification, Result } from 'sarif';
import type { Report, Span } from '../../../domain/report.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { hashOf } from '../../../tools/storage/hash.ts';
import { createExcerpter } from '../excerpt.ts';
import { groupFindings } from '../render-report.ts';
import { count, toJson } from '../terminal.ts';
import { type CheckedFile, createFaultTest, describeClaim } from './checked-file.ts';

const RULES = {
  refuted: 'The evidence contradicts a claim',
  disputed: 'The sources disagree on a claim',
  unsupported: 'Nothing in the evidence backs a claim',
  unchecked: 'A claim could not be checked',
  manipulation: 'The wording may be manipulative',
};

/** SARIF 2.1.0. A run that left anything unchecked is not successful, so that it cannot pass for a clean one. */
export function renderSarif(files: CheckedFile[]): string {
  const notifications = files.flatMap(notificationsOf);
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: manifest.name, version: manifest.version, rules } },
        invocations: [{ executionSuccessful: !notifications.length, toolExecutionNotifications: notifications }],
        columnKind: 'utf16CodeUnits',
        artifacts: files.map(({ file }) => ({ location: { uri: toUri(file) } })),
        results: files.flatMap((one) => ('result' in one ? resultsOf(toUri(one.file), one.text, one.result) : [])),
      },
    ],
  };
  return toJson(log, 2);
}

function resultsOf(uri: string, text: string, report: Report): Result[] {
  const { locate } = createExcerpter(text);
  const isFault = createFaultTest(report);

  function place(span: Span): Location {
    const [start, end] = [locate(span.start), locate(span.end)];
    const region = { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
    return { physicalLocation: { artifactLocation: { uri }, region: { ...region, snippet: { text: span.text } } } };
  }

  const findings = groupFindings(report.claims).filter(({ claim }) => claim.verdict !== 'supported');
  const claims = findings.map(({ claim, alike }): Result => {
    const [first = claim.span, ...others] = claim.suspects;
    return {
      ruleId: claim.verdict,
      level: isFault(claim) ? 'error' : 'warning',
      message: toMessage(describeClaim(claim) + (alike ? `\nThe same holds for ${count(alike, 'more claim')}.` : '')),
      locations: [place(first)],
      ...(others.length > 0 && { relatedLocations: others.map((span, id) => ({ id, ...place(span) })) }),
      // A dismissed finding stays dismissed when its sentence moves.
      partialFingerprints: { 'statement/v1': hashOf(claim.statement) },
    };
  });
  const rhetoric = (report.manipulation ?? []).map(
    ({ span, technique, explanation }): Result => ({
      ruleId: 'manipulation',
      level: 'note',
      message: toMessage(`${technique}: ${explanation}`),
      locations: [place(span)],
    }),
  );
  return [...claims, ...rhetoric];
}

function notificationsOf(checked: CheckedFile): Notification[] {
  const cause =
    'error' in checked
      ? checked.error.message
      : checked.result.claims.find(({ verdict }) => verdict === 'unchecked')?.reason;
  const locations = [{ physicalLocation: { artifactLocation: { uri: toUri(checked.file) } } }];
  return cause === undefined ? [] : [{ level: 'error', message: toMessage(cause), locations }];
}

/** SARIF reads `{0}` as a placeholder, and `[words](address)` as a link. */
function toMessage(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replaceAll('](', ']\\(') };
}

/** Code hosts match a relative address against the repository's root, where a job runs. */
function toUri(file: string): string {
  const path = relative('.', file);
  if (isAbsolute(path) || path.startsWith(`..${sep}`)) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join('/');
}
