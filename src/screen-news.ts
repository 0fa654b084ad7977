import type { Screening, ScreenRequest } from '../domain/screen.ts';
import type { Encoders } from '../tools/inference/encoders.ts';
import { estimateRisk } from '../tools/news-risk/estimate-risk.ts';
import { RISK_HEAD, type RiskHead } from '../tools/news-risk/risk-head.ts';
import { loadHead } from '../tools/storage/signal-heads.ts';
import { openHeadModel } from './open-head-model.ts';
import type { ResolvedSettings } from './resolve-settings.ts';

const loaded = new WeakMap<ResolvedSettings, { head: RiskHead; hash: string }[]>();

/** `weights` are for the fingerprint. A user's head comes before the shipped one, in the languages that it knows. */
export async function screenNews(
  request: ScreenRequest,
  settings: ResolvedSettings,
  encoders: Encoders,
): Promise<Pick<Screening, 'risk' | 'notes'> & { weights: string[] }> {
  const { home, riskHead, embedder } = settings;
  const heads = loaded.get(settings) ?? [
    ...(riskHead ? [await loadHead(RISK_HEAD, { home, nameOrFile: riskHead })] : []),
    await loadHead(RISK_HEAD),
  ];
  loaded.set(settings, heads);
  const { risk, note } = await estimateRisk(
    request,
    heads.map(({ head }) => head),
    async (head) => (await openHeadModel(encoders, 'embedding', embedder, head)).readStates,
  );
  return { risk, notes: note ? [note] : [], weights: heads.map(({ hash }) => hash) };
}
