import type { OpenLlm } from '../domain/llm.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

export function openLlm(_settings: ResolvedSettings): OpenLlm | undefined {
  return undefined;
}
