import type { Model } from '../engine/model/schema';
import type { Tree } from '../engine/model/tree';
import type { FileEvaluation, HostApi } from '../present/protocol';

/** What the view gives each side panel. `model` and `tree` are new objects exactly when the document changes. */
export interface PanelProps {
  model: Model;
  tree: Tree;
  /** The selected node, as an index into `tree.nodes`; the root when none is selected. */
  node: number;
  /** The result of "Evaluate on file...", while it describes this tree. */
  evaluation: FileEvaluation | null;
  host: HostApi;
  /** Selects a node and brings it into sight. */
  onSelect: (node: number) => void;
}
