import { answerAt } from './answer';
import type { Tree } from './tree';

const known = new WeakMap<Tree, number>();

/** Equal for trees that ask the same questions and give the same answers, so figures can say which tree they are of. */
export function fingerprintOf(tree: Tree): number {
  let hash = known.get(tree);
  if (hash !== undefined) return hash;
  hash = 0;
  const bits = new DataView(new ArrayBuffer(4));
  for (let node = 0; node < tree.size; node++) {
    const split = tree.split(node);
    const numbers = split
      ? [
          split.column,
          split.threshold ?? 0,
          split.missing ?? -1,
          ...(split.groups?.flatMap((group) => [-1, ...group]) ?? []),
        ]
      : [-1, answerAt(tree, node).value];
    for (const number of numbers) {
      // A mean that was summed in another order is the same answer. What single precision loses of a cut is added.
      for (const part of split ? [number, number - Math.fround(number)] : [number]) {
        bits.setFloat32(0, part + 0);
        hash = Math.imul(hash ^ bits.getInt32(0), 0x9e3779b1);
        hash = (hash ^ (hash >>> 15)) + 1;
      }
    }
  }
  known.set(tree, (hash >>>= 0));
  return hash;
}
