import type { JSX } from 'preact';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { conditionInto, describeCondition } from '../../present/conditions';
import { formatCount } from '../../present/numbers';

/** A longer path shows the root, a gap, and this many of its last steps. */
const LAST_STEPS = 4;

interface BreadcrumbProps {
  model: Model;
  tree: Tree;
  node: number;
  onSelect: (node: number) => void;
}

export function Breadcrumb({ model, tree, node, onSelect }: BreadcrumbProps): JSX.Element {
  const lineage = tree.lineage(node);
  const skipped = lineage.length - 1 - LAST_STEPS;
  const steps = skipped > 1 ? [0, ...lineage.slice(skipped)] : lineage;
  const labelOf = (step: number, index: number): string => {
    if (skipped > 1 && index === 1) return `${formatCount(skipped)} steps`;
    const condition = conditionInto(tree, step);
    return condition ? describeCondition(model, condition, 'short') : 'All rows';
  };
  return (
    <nav class="view-breadcrumb" aria-label="Path to the selected node">
      {steps.map((step, index) => (
        <button
          key={step}
          title={labelOf(step, index)}
          aria-current={step === node ? 'location' : undefined}
          onClick={() => onSelect(step)}
        >
          {labelOf(step, index)}
        </button>
      ))}
    </nav>
  );
}
