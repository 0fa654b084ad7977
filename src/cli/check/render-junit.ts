import xml from 'xmlbuilder';
import type { Report } from '../../../domain/report.ts';
import { createExcerpter } from '../excerpt.ts';
import { oneLine } from '../render-report.ts';
import { type CheckedFile, createFaultTest, describeClaim } from './checked-file.ts';

interface TestCase {
  name: string;
  line?: number;
  /** Absent when it passed. */
  problem?: { kind: 'failure' | 'error' | 'skipped'; type?: string; message: string; detail?: string };
}

/** A suite for each file and a case for each claim: a fault is a failure, and a failed check an error. */
export function renderJunit(files: CheckedFile[]): string {
  const suites = files.map((checked) => ({ file: checked.file, cases: casesOf(checked) }));
  const root = xml
    .create('testsuites', { encoding: 'UTF-8', invalidCharReplacement: '\ufffd' })
    .att({ name: 'factmend', ...countCases(suites.flatMap(({ cases }) => cases)) });
  for (const { file, cases } of suites) {
    const suite = root.ele('testsuite', { name: file, ...countCases(cases) });
    for (const { name, line, problem } of cases) {
      const element = suite.ele('testcase', { name, classname: file, file, line });
      if (problem) element.ele(problem.kind, { type: problem.type, message: problem.message }, problem.detail);
    }
  }
  return `${root.end({ pretty: true })}\n`;
}

function casesOf(checked: CheckedFile): TestCase[] {
  const name = checked.file;
  if ('error' in checked) {
    return [{ name, problem: { kind: 'error', type: checked.error.code, message: checked.error.message } }];
  }
  if (!checked.result.claims.length) return [{ name, problem: { kind: 'skipped', message: 'No claims to check.' } }];
  return casesOfClaims(checked.text, checked.result);
}

function casesOfClaims(text: string, report: Report): TestCase[] {
  const { locate } = createExcerpter(text);
  const isFault = createFaultTest(report);
  return report.claims.map((claim) => {
    const { line, column } = locate(claim.span.start);
    // CI servers show only one of two cases with the same name.
    const about = { name: `${line}:${column} ${oneLine(claim.statement)}`, line };
    if (claim.verdict === 'supported') return about;
    const message = oneLine(claim.reason);
    if (claim.verdict === 'unchecked') return { ...about, problem: { kind: 'error', type: claim.verdict, message } };
    if (!isFault(claim)) return { ...about, problem: { kind: 'skipped', message } };
    return { ...about, problem: { kind: 'failure', type: claim.verdict, message, detail: describeClaim(claim) } };
  });
}

function countCases(cases: TestCase[]) {
  const count = (kind: string) => cases.filter(({ problem }) => problem?.kind === kind).length;
  return { tests: cases.length, failures: count('failure'), errors: count('error'), skipped: count('skipped') };
}
