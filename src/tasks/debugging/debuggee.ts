import type { NodePath } from '../../model/tree';
import type { Why } from '../../present/libraries/protocol';
import type { TrainingFrame } from '../../present/protocol';

export interface Variable {
  name: string;
  value: string;
  children?: Variable[];
  editable?: boolean;
}

/** What the drawn tree shows at a step. */
export type Picture = { training: TrainingFrame } | { paths: NodePath[] } | { why: Why };

/** The events that can stop a prediction. */
export const EXCEPTIONS = {
  wrong: {
    label: 'Wrong prediction',
    description: "Stop at the leaf when it disagrees with the row's own label.",
  },
  missing: { label: 'Missing value', description: 'Stop at a question about a value that the row lacks.' },
  unseen: {
    label: 'Unseen category',
    description: 'Stop at a question about a category that training did not see there.',
  },
};

export type ExceptionName = keyof typeof EXCEPTIONS;

export interface Exception {
  name: ExceptionName;
  text: string;
}

/** A run that can be walked both ways, a node at a time. Nodes are indices into the outline's tree. */
export interface Debuggee {
  readonly outline: string;
  /** The current node. */
  readonly node: number;
  /** A few words on where the run is. */
  readonly status: string;
  /** A result that is too long for the variables pane, to print where the run stops. */
  readonly remark?: string;
  /** How many steps Continue takes between two pictures, if it is played rather than run at full speed. */
  readonly stride?: number;
  /** False, with no move, at either end. */
  step(direction: 1 | -1): boolean;
  /** A test of whether a step over or out that starts here has gone far enough. */
  goal(motion: 'over' | 'out'): () => boolean;
  exception(): Exception | undefined;
  /** The nodes from the root to the current one. */
  lineage(): number[];
  frameName(node: number): string;
  /** The groups of variables at a node of the lineage, each worked out on demand. */
  scopes(node: number): Map<string, () => Variable[]>;
  /** Changes a value of the row, and returns it as it was read. */
  setValue(name: string, text: string): string;
  /** Takes back every changed value. */
  reset?(): void;
  picture(): Picture;
}
