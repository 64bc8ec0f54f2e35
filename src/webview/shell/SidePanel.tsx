import type { JSX } from 'preact';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import type { HostApi } from '../../present/protocol';
import { IconButton } from '../Icon';
import { LibraryNodePanel, type Membership } from '../library/LibraryNodePanel';
import type { Memory, TabName } from '../memory';
import { ColumnsPanel } from '../panels/ColumnsPanel';
import type { ShownEvaluation } from '../panels/evaluation/useEvaluation';
import { EvaluationPanel } from '../panels/EvaluationPanel';
import { NodePanel } from '../panels/NodePanel';
import { SegmentsPanel } from '../panels/SegmentsPanel';
import { Notes } from './Notes';

/** What the view gives each side panel. `model` and `tree` are new objects exactly when the document changes. */
interface PanelProps {
  model: Model;
  tree: Tree;
  /** The selected node, as an index into `tree`; the root when none is selected. */
  node: number;
  evaluation: ShownEvaluation;
  host: HostApi;
  memory: Memory;
  member?: Membership;
  /** Selects a node, and shows its panel. */
  onNode: (node: number) => void;
  /** Selects a node, and stays on this panel. */
  onSelect: (node: number) => void;
}

const PANELS = {
  Node: ({ member, ...props }) =>
    member ? <LibraryNodePanel {...props} member={member} /> : <NodePanel {...props} />,
  Segments: SegmentsPanel,
  Evaluation: EvaluationPanel,
  Columns: ColumnsPanel,
  Notes,
} satisfies Record<TabName, (props: PanelProps) => unknown>;

/** A tree that we did not train has no options to change, and one of many has no answers of its own to judge. */
export function tabsFor(member: Membership | undefined): TabName[] {
  if (member?.whole.combine) return ['Node', 'Notes'];
  return (Object.keys(PANELS) as TabName[]).filter((name) => !member || name !== 'Columns');
}

interface SidePanelProps extends PanelProps {
  tab: TabName;
  /** What is drawn is not the saved tree, so the panel's figures and edits would not be about it. */
  paused: boolean;
  onTab: (tab: TabName) => void;
  onClose: () => void;
}

export function SidePanel({ tab, paused, onTab, onClose, ...panel }: SidePanelProps): JSX.Element {
  const tabs = tabsFor(panel.member);
  const Panel: (props: PanelProps) => JSX.Element = PANELS[tab];
  const onTabKey = ({ key, currentTarget }: KeyboardEvent): void => {
    const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? tabs.length - 1 : 0;
    if (step === 0) return;
    const next = (tabs.indexOf(tab) + step) % tabs.length;
    onTab(tabs[next]);
    (currentTarget as Element).querySelectorAll('button')[next].focus();
  };
  return (
    <aside
      class="view-side"
      aria-label="Details"
      inert={paused}
      onKeyDown={({ key, defaultPrevented }) => key === 'Escape' && !defaultPrevented && onClose()}
    >
      <h2 class="sr-only">Details</h2>
      <div class="view-tabs">
        <div role="tablist" aria-label="Details" onKeyDown={onTabKey}>
          {tabs.map((name) => (
            <button
              key={name}
              role="tab"
              aria-selected={name === tab}
              tabIndex={name === tab ? 0 : -1}
              onClick={() => onTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <IconButton icon="close" label="Close panel" onClick={onClose} />
      </div>
      <div class="view-side-body" role="tabpanel" aria-label={tab} tabIndex={0} key={tab}>
        <Panel {...panel} />
      </div>
    </aside>
  );
}
