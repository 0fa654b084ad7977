import { setTimeout } from 'node:timers/promises';
import type { Context } from 'hono';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { JobStore } from '../../domain/jobs.ts';
import type { Admission } from './admission.ts';

export type Metrics = ReturnType<typeof createMetrics>;

/** A job store that is down must not cost the other metrics. */
const STORE_MS = 2000;

/** Every label takes its values from a fixed list, so that no caller can make the series grow. */
export function createMetrics(jobs?: Pick<JobStore, 'countWaiting'>) {
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `factmend_${name}`, help, registers: [registry] });
  collectDefaultMetrics({ register: registry });
  const byLane = { labelNames: ['lane'] };
  const gauges = {
    places: new Gauge(named('queue_requests', 'Requests that count against maxRequests.')),
    streams: new Gauge(named('queue_streams', 'Open streams and proxy calls.')),
    bytes: new Gauge(named('queue_bytes', 'Bytes of large bodies that are admitted.')),
    jobs: new Gauge(named('job_requests_waiting', 'Requests of batch jobs, on all machines, with no result yet.')),
    running: new Gauge({ ...named('lane_running', 'Requests that hold a slot.'), ...byLane }),
    waiting: new Gauge({ ...named('lane_waiting', 'Requests that wait for a slot.'), ...byLane }),
  };

  return {
    requests: new Counter({
      ...named('requests_total', 'Requests that have ended; status 499 when the client left.'),
      labelNames: ['route', 'status'],
    }),
    seconds: new Histogram({
      ...named('request_duration_seconds', 'From the headers to the end of the answer, for status 2xx.'),
      labelNames: ['route'],
      buckets: [0.01, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800],
    }),
    reports: new Counter({ ...named('reports_total', 'Reports, by their verdict.'), labelNames: ['verdict'] }),
    crashes: new Counter(named('inference_crashes_total', 'Inference processes that died or hung.')),

    async answer(context: Context, { load, lanes }: Admission): Promise<Response> {
      const backlog = jobs?.countWaiting().catch(() => undefined);
      gauges.jobs.set((await Promise.race([backlog, setTimeout(STORE_MS, undefined, { ref: false })])) ?? Number.NaN);
      const now = load();
      for (const name of ['places', 'streams', 'bytes'] as const) gauges[name].set(now[name]);
      for (const { name: lane, running, waiting } of lanes) {
        gauges.running.set({ lane }, running.size);
        gauges.waiting.set({ lane }, waiting.size);
      }
      return context.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType });
    },
  };
}
