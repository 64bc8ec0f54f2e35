import type { PruneStep } from '../inspect/types';

/** Told of each decision, when training is being debugged. */
export type PruneListener = (step: PruneStep) => void;
