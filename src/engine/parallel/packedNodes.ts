import { zeros } from '../arrays';
import type { Dataset } from '../grow/dataset';
import { newNode } from '../grow/node';
import { SPREAD } from '../predict/route';
import type { Split, Stop, TreeNode } from '../model/schema';

/** Newly grown nodes, in a form that crosses between threads ten times faster than objects do. */
export interface PackedNodes {
  numbers: Float64Array;
  /** By node. Most leaves share a few objects, which are sent once. */
  stops: (Stop | undefined)[];
  /** By split. */
  groups: Split['groups'][];
}

const NUMBERS_PER_NODE = 9;

export function packNodes(nodes: readonly TreeNode[], { classCount }: Dataset): PackedNodes {
  const numbers = new Float64Array(nodes.length * (NUMBERS_PER_NODE + 2 * classCount));
  const groups: Split['groups'][] = [];
  let at = 0;
  for (const { samples, weight, counts, weights, mean, impurity, gain, split } of nodes) {
    numbers[at++] = samples;
    numbers[at++] = impurity;
    if (weight !== undefined) numbers[at++] = weight;
    if (mean !== undefined) numbers[at++] = mean;
    for (let label = 0; counts && label < classCount; label++) numbers[at++] = counts[label];
    for (let label = 0; weights && label < classCount; label++) numbers[at++] = weights[label];
    if (!split) continue;
    numbers[at++] = gain as number;
    numbers[at++] = split.column;
    numbers[at++] = split.threshold ?? NaN;
    numbers[at++] = split.missing ?? -1;
    numbers[at++] = split.otherwise === 'spread' ? SPREAD : split.otherwise;
    groups.push(split.groups);
  }
  return { numbers: numbers.slice(0, at), stops: nodes.map(({ stop }) => stop), groups };
}

export function unpackNodes({ numbers, stops, groups }: PackedNodes, data: Dataset): TreeNode[] {
  let at = 0;
  let splits = 0;
  const nextByClass = (): number[] => {
    const values = zeros(data.classCount);
    for (let label = 0; label < values.length; label++) values[label] = numbers[at++];
    return values;
  };
  return stops.map((stop) => {
    const samples = numbers[at++];
    const impurity = numbers[at++];
    const weight = data.weights && numbers[at++];
    const mean = data.classCount === 0 ? numbers[at++] : undefined;
    const counts = mean === undefined ? nextByClass() : undefined;
    const node = newNode(samples, weight, counts, counts && data.weights && nextByClass(), mean, impurity);
    node.stop = stop;
    if (stop) return node;
    node.gain = numbers[at++];
    const column = numbers[at++] | 0;
    const threshold = numbers[at++];
    const missing = numbers[at++] | 0;
    const otherwise = numbers[at++] | 0;
    node.split = {
      column,
      threshold: Number.isNaN(threshold) ? undefined : threshold,
      groups: groups[splits++],
      missing: missing < 0 ? undefined : missing,
      otherwise: otherwise === SPREAD ? 'spread' : otherwise,
    };
    return node;
  });
}
