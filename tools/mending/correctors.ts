import { proposeNames } from './propose-names.ts';
import { proposeNegations, proposeOpposites } from './propose-opposites.ts';
import { proposePhrases } from './propose-phrases.ts';
import { proposeRoles } from './propose-roles.ts';
import { proposeValues } from './propose-values.ts';

/** All that can be proposed for a refuted statement without a model. */
export const CORRECTORS = [
  proposeValues,
  proposeNames,
  proposePhrases,
  proposeRoles,
  proposeOpposites,
  proposeNegations,
];
