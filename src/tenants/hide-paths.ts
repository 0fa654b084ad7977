import { isAbsolute, parse, resolve } from 'node:path';
import { FactmendError } from '../../domain/errors.ts';
import type { CheckEvent } from '../../domain/events.ts';
import type { Claim, Report } from '../../domain/report.ts';
import type { Settings } from '../../domain/settings.ts';
import type { StreamEvent } from '../../domain/stream.ts';
import { withoutDatabase } from '../../tools/storage/postgres-failures.ts';
import type { Factmend } from '../factmend.ts';
import { variableOf } from '../parse-setting.ts';

/** Words failures for someone who is not to learn the server's database or paths. A path gives way to its setting. */
export function createPathHider(settings: Settings) {
  const named = Object.entries(settings).flatMap(([name, value]) =>
    typeof value === 'string' && isAbsolute(value) ? { path: resolve(value), name: variableOf(name) } : [],
  );
  // A relative setting is resolved against the working folder. Only whole paths count, since one may be just /data.
  const places = [...named, { path: process.cwd(), name: '.' }]
    .filter(({ path }) => path !== parse(path).root)
    .sort((a, b) => b.path.length - a.path.length)
    .map(({ path, name }) => ({
      name,
      pattern: new RegExp(`(?<![\\w.-])${path.replace(/\W/g, '\\$&')}(?![\\w-])`, 'g'),
    }));

  const inText = (text: string) =>
    places.reduce((rest, { pattern, name }) => rest.replace(pattern, name), withoutDatabase(text));

  function fail(error: unknown): never {
    if (!(error instanceof FactmendError) || inText(error.message) === error.message) throw error;
    throw new FactmendError(error.code, inText(error.message), { cause: error });
  }

  /** The same object, with no path in what its methods reject with. */
  function inMethods<Port extends object>(port: Port): Port {
    const guard =
      (method: (...input: unknown[]) => unknown) =>
      (...input: unknown[]) => {
        const result = method(...input);
        return result instanceof Promise ? result.catch(fail) : result;
      };
    const entries = Object.entries(port).map(([name, one]) => [name, typeof one === 'function' ? guard(one) : one]);
    return Object.fromEntries(entries);
  }

  return { inText, fail, inMethods };
}

/** A tenant's view as its callers have it, so that no interface needs to know what a failure may say. */
export function hidePaths(view: Factmend): Factmend {
  const { inText, fail, inMethods } = createPathHider(view.settings);
  const inClaim = (claim: Claim) =>
    claim.verdict === 'unchecked' ? { ...claim, reason: inText(claim.reason) } : claim;
  const inReport = <Whole extends Report>(report: Whole) => ({ ...report, claims: report.claims.map(inClaim) });

  async function* inEvents<Event extends CheckEvent | StreamEvent<Report>>(events: AsyncIterable<Event>) {
    try {
      for await (const event of events) {
        if (event.type === 'claim') yield { ...event, claim: inClaim(event.claim) };
        else yield event.type === 'report' ? { ...event, report: inReport(event.report) } : event;
      }
    } catch (error) {
      fail(error);
    }
  }

  const { corpus, factChecks, graph, shared, models } = view;
  return inMethods<Factmend>({
    ...view,
    check: (request, options) => view.check(request, options).then(inReport),
    repair: (request, options) => view.repair(request, options).then(inReport),
    events: (task, request, options) => inEvents(view.events(task, request, options)),
    stream: ((request, options = {}) => inEvents(view.stream(request, options))) as Factmend['stream'],
    infer: (work, options) =>
      view.infer(
        (ports) => work(inMethods({ ...ports, judgeFor: (languages) => ports.judgeFor(languages).then(inMethods) })),
        options,
      ),
    corpus: inMethods(corpus),
    factChecks: inMethods(factChecks),
    graph: inMethods(graph),
    shared: shared && {
      corpus: inMethods(shared.corpus),
      factChecks: inMethods(shared.factChecks),
      graph: inMethods(shared.graph),
    },
    models: { ...models, progress: () => models.progress().map((step) => ({ ...step, model: inText(step.model) })) },
  });
}
