import { NEWS_PLANS } from './plan-news.ts';
import { PICTURE_PLANS } from './plan-pictures.ts';

export const SIGNAL_PLANS = { ...NEWS_PLANS, ...PICTURE_PLANS };
