import { element } from '../../present/picture/marks';
import type { Drawing } from '../../present/picture/mermaidSvg';
import { boxId, type Box } from '../../present/picture/scene';
import type { Explorer } from './usePlace';

/** What was typed into Find, and the nodes that match it. */
export interface Found {
  text: string;
  nodes: ReadonlySet<number>;
}

/** Nodes that stand out from the rest. */
export interface Emphasis {
  /** The nodes on the paths of predicted rows. All others are dimmed. */
  lit?: ReadonlySet<number>;
  found?: Found;
  /** The node that the debugger has stopped at. */
  current?: number;
  /** Nodes whose descendants are faded. */
  pruned?: readonly number[];
  /** Whether a node rests on a shaky split. */
  isDoubtful?: (node: number) => boolean;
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

  for (const part of root.querySelectorAll<SVGElement>('.tree-box, [data-into]')) {
    const box = drawing.boxes.get(part.dataset.id ?? part.dataset.into ?? '');
    if (!box) continue;
    const node = isNode(box) ? box.node : -1;
    const states = {
      'is-selected': node === selected,
      'is-on-path': selected !== undefined && node >= 0 && node <= selected && selected < tree.end[node],
      'is-lit': lit?.has(node),
      'is-dimmed': lit && !lit.has(node),
      'is-doubtful': emphasis.isDoubtful?.(box.node),
      'is-found': found?.nodes.has(node),
      'is-current': node === current,
      'is-faded': box.kind === 'more' ? fadesBelow(box.node) : faded.has(node),
    };
    for (const [name, on] of Object.entries(states)) part.classList.toggle(name, Boolean(on));
    if (!part.dataset.id) continue;
    part.tabIndex = box.id === tabStop || node < 0 ? 0 : -1;
    part.role = 'treeitem';
    part.ariaLevel = String(box.kind === 'above' ? 1 : tree.depth[box.node] + (node < 0 ? 2 : 1));
    part.ariaSelected = String(node === selected);
    part.ariaExpanded = box.kind === 'open' ? 'true' : box.kind === 'folded' ? 'false' : null;
    const title = box.kind === 'leaf' && !box.lead ? `predicts ${box.title}` : box.title;
    part.ariaLabel = [box.branch?.label, title, box.lead, ...box.details, box.holds]
      .filter(Boolean)
      .join(', ');
  }
  markFound(root, found?.text ?? '');
}

/** Puts a mark behind the words that were sought, as the text editor does. */
function markFound(root: Element, sought: string): void {
  for (const mark of root.querySelectorAll('.tree-match')) mark.remove();
  const lines = root.querySelectorAll<SVGTextElement>('.is-found .tree-title, .tree-branch.is-found text');
  // All are measured before any is marked, so that the page is laid out once.
  const marks = [...lines].flatMap((line) => {
    const start = (line.textContent ?? '').toLowerCase().indexOf(sought);
    const end = Math.min(start + sought.length, line.getNumberOfChars());
    if (start < 0 || start >= end) return [];
    const [first, last] = [line.getExtentOfChar(start), line.getExtentOfChar(end - 1)];
    const [x, right] = [Math.min(first.x, last.x), Math.max(first.x + first.width, last.x + last.width)];
    const place = { x, y: first.y, width: right - x, height: last.y + last.height - first.y };
    return { line, markup: element('rect', { class: 'tree-match', ...place, rx: 2 }) };
  });
  for (const { line, markup } of marks) line.insertAdjacentHTML('beforebegin', markup);
}
