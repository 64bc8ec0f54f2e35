import type { WebviewApi } from 'vscode-webview';
import type { Tree } from '../model/tree';
import type { Visible } from '../present/visible';
import type { Camera } from './canvas/camera';
import type { ColumnsDraft } from './panels/columns/draft';

export type TabName = 'Node' | 'Segments' | 'Evaluation' | 'Columns' | 'Notes';

/** What outlives the page when VS Code hides the view or reloads the window. */
export interface Remembered {
  /** The shape of the tree that `place` and `camera` are for. */
  shape?: number;
  place?: { visible: Visible; selected?: number };
  camera?: Camera;
  /** Which of an ensemble's trees is open. */
  opened?: number;
  tab?: TabName;
  byError?: boolean;
  /** Changes in the Columns panel, and the options that they were made against. */
  columns?: { against: string; draft: ColumnsDraft };
  /** The warning whose strip the user closed. */
  dismissed?: string;
  /** The latest evaluation, so that a newer one can open its tab. */
  evaluated?: string;
}

export class Memory {
  constructor(private readonly store: WebviewApi<Remembered>) {}

  /** Nodes are remembered by index, so they are forgotten if the tree has changed shape meanwhile. */
  recall(tree: Tree): Remembered {
    const state = this.store.getState() ?? {};
    return state.shape === shapeOf(tree) ? state : { ...state, place: undefined, camera: undefined };
  }

  keep(changes: Remembered): void {
    this.store.setState({ ...this.store.getState(), ...changes });
  }
}

export function shapeOf(tree: Tree): number {
  return tree.parent.reduce((hash, parent) => (Math.imul(hash, 31) + parent) | 0, tree.size);
}
