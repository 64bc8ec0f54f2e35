import type { Drawing } from '../../present/picture/mermaidSvg';
import { boxId, type Box } from '../../present/picture/scene';
import type { Explorer } from './usePlace';

/** Nodes that stand out from the rest. */
export interface Emphasis {
  /** The nodes on the paths of predicted rows. All others are dimmed. */
  lit?: ReadonlySet<number>;
  found?: ReadonlySet<number>;
  /** The node that the debugger has stopped at. */
  current?: number;
  /** Nodes whose descendants are faded. */
  pruned?: readonly number[];
}

export function boxElement(root: Element | null, id: string): SVGGElement | null {
  return root?.querySelector(`.tree-box[data-id="${id}"]`) ?? null;
}

export function boxAt(drawing: Drawing, target: EventTarget | null): ReturnType<Drawing['boxes']['get']> {
  return drawing.boxes.get((target as Element | null)?.closest<SVGGElement>('.tree-box')?.dataset.id ?? '');
}

export function isNode({ kind }: Box): boolean {
  return kind !== 'more' && kind !== 'above';
}

/** Sets each box's roles and state classes in place, so that selecting a node does not draw the tree again. */
export function applyStates(root: Element, explorer: Explorer, emphasis: Emphasis): void {
  const { tree, drawing, selected, visible } = explorer;
  const { lit, found, current, pruned = [] } = emphasis;
  const prunedSet = new Set(pruned);
  const faded = new Set<number>();
  const fadesBelow = (node: number): boolean => prunedSet.has(node) || faded.has(node);
  if (pruned.some((node) => node < visible[0] && visible[0] < tree.end[node])) faded.add(visible[0]);
  for (const node of visible) if (fadesBelow(tree.parent[node])) faded.add(node);
  const tabStop = boxId(selected ?? visible[0]);

  for (const element of root.querySelectorAll<SVGElement>('.tree-box, [data-into]')) {
    const box = drawing.boxes.get(element.dataset.id ?? element.dataset.into ?? '');
    if (!box) continue;
    const node = isNode(box) ? box.node : -1;
    const states = {
      'is-selected': node === selected,
      'is-on-path': selected !== undefined && node >= 0 && node <= selected && selected < tree.end[node],
      'is-lit': lit?.has(node),
      'is-dimmed': lit && !lit.has(node),
      'is-found': found?.has(node),
      'is-current': node === current,
      'is-faded': box.kind === 'more' ? fadesBelow(box.node) : faded.has(node),
    };
    for (const [name, on] of Object.entries(states)) element.classList.toggle(name, Boolean(on));
    if (!element.dataset.id) continue;
    element.tabIndex = box.id === tabStop || node < 0 ? 0 : -1;
    element.role = 'treeitem';
    element.ariaLevel = String(box.kind === 'above' ? 1 : tree.depth[box.node] + (node < 0 ? 2 : 1));
    element.ariaSelected = String(node === selected);
    element.ariaExpanded = box.kind === 'open' ? 'true' : box.kind === 'folded' ? 'false' : null;
    const title = box.kind === 'leaf' ? `predicts ${box.title}` : box.title;
    element.ariaLabel = [box.branch?.label, title, ...box.details, box.holds].filter(Boolean).join(', ');
  }
}
