import { planMatching } from './plan-matching.ts';
import { planMethods } from './plan-methods.ts';
import { planSpeed } from './plan-speed.ts';

export const FACT_CHECK_PLANS = new Map(
  Object.entries({ 'fact-checks': planMatching, 'fact-check-methods': planMethods, 'fact-check-speed': planSpeed }),
);
