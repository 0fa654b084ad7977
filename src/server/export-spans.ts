import { FactmendError } from '../../domain/errors.ts';
import manifest from '../../package.json' with { type: 'json' };

const otlp = (name: string) =>
  process.env[`OTEL_EXPORTER_OTLP_TRACES_${name}`] || process.env[`OTEL_EXPORTER_OTLP_${name}`];

/** Undefined unless the standard variables ask for spans to be sent. */
export function spanProtocol(): 'http/protobuf' | 'http/json' | undefined {
  const { OTEL_SDK_DISABLED = '', OTEL_TRACES_EXPORTER } = process.env;
  const exporter = OTEL_TRACES_EXPORTER || (otlp('ENDPOINT') ? 'otlp' : 'none');
  if (exporter === 'none' || OTEL_SDK_DISABLED.toLowerCase() === 'true') return undefined;
  const protocol = otlp('PROTOCOL') || 'http/protobuf';
  if (exporter === 'otlp' && (protocol === 'http/protobuf' || protocol === 'http/json')) return protocol;
  throw new FactmendError(
    'invalid-input',
    'Spans are sent as OTLP over HTTP only. Set OTEL_TRACES_EXPORTER to otlp or none, and OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf or http/json.',
  );
}

/** Starts OpenTelemetry's SDK, which reads the rest of its variables itself. Gives the function that sends the last spans. */
export async function exportSpans(): Promise<() => Promise<unknown>> {
  const protocol = spanProtocol();
  if (!protocol) return async () => {};
  const [sdk, resources, { OTLPTraceExporter }] = await Promise.all([
    import('@opentelemetry/sdk-trace-node'),
    import('@opentelemetry/resources'),
    protocol === 'http/json'
      ? import('@opentelemetry/exporter-trace-otlp-http')
      : import('@opentelemetry/exporter-trace-otlp-proto'),
  ]);
  const provider = new sdk.NodeTracerProvider({
    resource: resources
      .defaultResource()
      .merge(resources.resourceFromAttributes({ 'service.name': 'factmend', 'service.version': manifest.version }))
      .merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [new sdk.BatchSpanProcessor(new OTLPTraceExporter())],
  });
  provider.register();
  return () => provider.shutdown().catch(() => {});
}
