import { type Piece, readOpening } from '../text/read-opening.ts';

/** CONSTRAINT's real posts have lost their commas and its fakes have not, so a head must not see any. */
export const readNews = (piece: Piece) => readOpening(piece).replaceAll(',', '');
