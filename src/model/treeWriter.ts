import type { Stop, TreeNode } from './node';
import {
  ABSENT,
  arraysLike,
  mapArrays,
  nodeAt,
  partOf,
  setFigures,
  setList,
  type NodeArrays,
} from './nodeArrays';
import { SPREAD } from './route';

/** Collects nodes in pre-order. The first says which figures they all have. */
export class TreeWriter {
  private held: NodeArrays | undefined;
  /** Leaves that stopped for the same bare reason share one entry. */
  private readonly placeOfReason = new Map<string, number>();

  /** `capacity` is a guess at the number of nodes. Given `room`, it writes there for as long as they fit. */
  constructor(
    private readonly capacity = 16,
    private readonly room?: NodeArrays,
  ) {
    this.held = room && { ...room, size: 0, groups: [], stops: [], notes: {} };
  }

  get size(): number {
    return this.held?.size ?? 0;
  }

  /** The nodes so far, of which there must be one. Good until the next is added. */
  get nodes(): NodeArrays {
    return this.held as NodeArrays;
  }

  push(node: TreeNode): void {
    const nodes = this.withRoom((this.held ??= arraysLike(node, this.capacity)), 1);
    const index = nodes.size++;
    const { split, stop, note } = node;
    nodes.column[index] = split ? split.column : ABSENT;
    nodes.threshold[index] = split?.threshold ?? NaN;
    nodes.missing[index] = split?.missing ?? ABSENT;
    nodes.otherwise[index] = split?.otherwise === 'spread' ? SPREAD : (split?.otherwise ?? 0);
    if (split) nodes.detail[index] = split.groups ? nodes.groups.push(split.groups) - 1 : ABSENT;
    else nodes.detail[index] = stop ? this.placeOf(stop) : ABSENT;
    if (note) nodes.notes[index] = note;
    setList(nodes.value, index, node.value);
    setFigures(nodes.stats, index, node);
  }

  /** Adds a run of nodes as they are. They may lie further on in the same room. */
  copy(source: NodeArrays, from = 0, to = source.size): void {
    const nodes = this.withRoom((this.held ??= arraysLike(nodeAt(source, 0), this.capacity)), to - from);
    const shift = nodes.size - from;
    const sources: (Int32Array | Float64Array)[] = [];
    mapArrays(source, (array) => (sources.push(array), array));
    let next = 0;
    mapArrays(nodes, (array, width) => {
      array.set(sources[next++].subarray(from * width, to * width), nodes.size * width);
      return array;
    });
    for (let index = from; index < to; index++) {
      const detail = nodes.detail[index + shift];
      if (source.notes[index]) nodes.notes[index + shift] = source.notes[index];
      if (detail === ABSENT) continue;
      nodes.detail[index + shift] =
        nodes.column[index + shift] === ABSENT
          ? this.placeOf(source.stops[detail])
          : nodes.groups.push(source.groups[detail]) - 1;
    }
    nodes.size += to - from;
  }

  /** Takes back the nodes from this place on. */
  truncate(size: number): void {
    const { nodes } = this;
    while (nodes.size > size) delete nodes.notes[--nodes.size];
  }

  /** The nodes, with no room to spare. The writer starts afresh. */
  finish(): NodeArrays {
    const { nodes } = this;
    this.held = undefined;
    this.placeOfReason.clear();
    if (nodes.size === nodes.column.length || nodes.column === this.room?.column)
      return partOf(nodes, 0, nodes.size);
    return mapArrays(nodes, (array, width) => array.slice(0, nodes.size * width) as typeof array);
  }

  private placeOf(stop: Stop): number {
    const { stops } = this.nodes;
    if ('gain' in stop || 'leaves' in stop) return stops.push(stop) - 1;
    let place = this.placeOfReason.get(stop.reason);
    if (place === undefined) this.placeOfReason.set(stop.reason, (place = stops.push(stop) - 1));
    return place;
  }

  private withRoom(nodes: NodeArrays, more: number): NodeArrays {
    if (nodes.size + more <= nodes.column.length) return nodes;
    const capacity = Math.max(2 * nodes.column.length, nodes.size + more);
    return (this.held = mapArrays(nodes, (array, width) => {
      const larger = new (array.constructor as new (length: number) => typeof array)(capacity * width);
      larger.set(array);
      return larger;
    }));
  }
}
