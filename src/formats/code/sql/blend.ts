import { sum } from '../../../base/arrays';
import type { Split } from '../../../model/node';
import { branchShare } from '../../../model/predictor';
import { SPREAD } from '../../../model/route';
import type { Emitter } from '../emitter';
import { MOST_CHARACTERS, MOST_HEIGHT, MOST_STACK, refuse } from './limits';

/** A sum, with what it takes to parse: places on the parser's stack, and the height of its syntax tree. */
interface Sum {
  text: string;
  stack: number;
  height: number;
}

/** Writes the sum, over leaves, of a leaf's value times the share of the row that reaches it. */
export class WeightedSums {
  private characters = 0;

  constructor(private readonly emitter: Emitter) {}

  total(valueOf: (leaf: number) => number): string {
    const { tree } = this.emitter;
    const sums = new Array<Sum | undefined>(tree.size);
    for (let node = tree.size - 1; node >= 0; node--) {
      const split = tree.split(node);
      if (split) sums[node] = this.sumAt(node, split, sums, valueOf);
    }
    return sums[0]?.text ?? '0e0';
  }

  /** Undefined where it is 0 for every row. */
  private sumAt(
    node: number,
    split: Split,
    sums: (Sum | undefined)[],
    valueOf: (leaf: number) => number,
  ): Sum | undefined {
    const { tree } = this.emitter;
    const children = tree.children(node);
    const terms = children.flatMap((child) => {
      const sum = sums[child];
      return sum ? [{ ...sum, text: `(${sum.text})\n* ${this.weighted(split, [[child, 1]])}` }] : [];
    });
    const leaves = children.filter((child) => tree.isLeaf(child) && valueOf(child) !== 0);
    if (leaves.length > 0) {
      const text = this.weighted(
        split,
        leaves.map((leaf) => [leaf, valueOf(leaf)]),
      );
      terms.push({ text, stack: 0, height: 0 });
    }
    if (terms.length === 0) return undefined;
    // The first term waits behind one bracket; a later one also behind the sum so far and its plus sign.
    terms.sort((a, b) => b.stack - a.stack);
    const stack = Math.max(terms[0].stack + 1, (terms.at(1)?.stack ?? 0) + 3);
    const height = terms.reduce((most, term) => Math.max(most, term.height), 0) + terms.length;
    if (stack > MOST_STACK || height > MOST_HEIGHT) {
      refuse("C4.5's blend for rows with missing values would nest deeper than databases allow");
    }
    return { text: terms.map(({ text }) => text).join('\n+ '), stack, height };
  }

  /** The value given for the child that the row goes to, 0 for any other, or their blend if it is spread. */
  private weighted(split: Split, values: [child: number, value: number][]): string {
    const { emitter } = this;
    const { tree, syntax } = emitter;
    const blended = sum(values.map(([child, value]) => branchShare(tree, child) * value));
    const arms = [...values.map(([child, value]) => [tree.branch[child], value]), [SPREAD, blended]].flatMap(
      ([branch, value]) => {
        const test = emitter.test(split, branch);
        return test ? [`WHEN ${test} THEN ${syntax.double(value)}`] : [];
      },
    );
    const text = arms.length > 0 ? `CASE ${arms.join(' ')} ELSE 0e0 END` : '0e0';
    this.characters += text.length;
    if (this.characters > MOST_CHARACTERS)
      refuse("C4.5's blend for rows with missing values would pass 20 MB");
    return text;
  }
}
