import { ALGORITHM_NAMES } from '../../base/wording';
import { answerAt } from '../../model/answer';
import { splitColumns, trainingOf, type Model } from '../../model/model';
import type { Split } from '../../model/node';
import { SPREAD } from '../../model/route';
import type { Tree } from '../../model/tree';
import { branchCondition } from '../../present/conditions';
import { describeSupport } from '../../present/explain';
import { countOf } from '../../present/numbers';
import type { ColumnSchema } from '../../table/columnSchema';
import { answerLiteral, testFor, type Syntax } from './syntax';

/** How a language writes a run of tests, of which the first that holds gives the answer. */
export interface Cascade extends Syntax {
  indent: string;
  when: (test: string) => string;
  /** Closes the block that `when` opened. */
  endWhen?: string;
  /** Open and close a run of tests. */
  brackets?: [string, string];
  /** Gives a value. `last` marks the one that follows the tests of a run. */
  give: (value: string, last: boolean) => string;
}

/** Writes a tree in one language. */
export class Emitter {
  readonly tree: Tree;
  /** The columns that the tree asks about, in the file's order. */
  readonly inputs: ColumnSchema[];
  /** Whether some row can go down several branches at once. */
  readonly spreads: boolean;
  /** How many blocks deep each node's code goes. */
  readonly nesting: Int32Array;

  constructor(
    readonly model: Model,
    readonly syntax: Cascade,
  ) {
    const tree = (this.tree = model.trees[0]);
    this.inputs = splitColumns(model).map((column) => model.columns[column]);
    this.spreads = tree.questions().some((split) => this.test(split, SPREAD));
    this.nesting = new Int32Array(tree.size);
    for (let node = tree.size - 1; node >= 0; node--) {
      if (tree.isLeaf(node)) continue;
      const last = this.lastChild(node);
      this.nesting[node] = this.tree
        .children(node)
        .reduce((most, child) => Math.max(most, this.nesting[child] + (child === last ? 0 : 1)), 0);
    }
  }

  test(split: Split, branch: number): string | undefined {
    return testFor(this.model, this.syntax, split, branch);
  }

  /** The comment at the top. `typing` says how to pass each type of column. */
  header(typing: Record<ColumnSchema['type'], string>, usage: string[]): string[] {
    const { model, inputs, syntax } = this;
    const types = inputs.map(({ name, type, unit, levels }) => {
      const bare = unit ? `, without its unit (${unit}) and not rescaled` : '';
      // The reader takes any spelling of a boolean for one of its two labels, and exported code does not.
      const pair =
        levels?.length === 2 ? ` (${levels.map((level) => JSON.stringify(level)).join(' or ')})` : '';
      return `  ${JSON.stringify(name)}: ${typing[type]}${bare}${pair}`;
    });
    const size = countOf(this.tree.leaves[0], 'leaf', 'leaves');
    const spreading = [
      'A row with a missing value or an unseen category goes down every branch, in proportion to',
      "the branches' training rows, and the answers of the leaves that it reaches are blended.",
    ];
    // Python reads an encoding from a comment on the first two lines, so the user's text comes after them.
    return [
      `A decision tree (${ALGORITHM_NAMES[trainingOf(model).settings.algorithm]}, ${size}) exported by Decision Tree Debugger.`,
      '',
      `Predicts ${JSON.stringify(model.columns[model.target].name)} from ${countOf(inputs.length, 'column')}.`,
      ...types,
      '',
      ...usage,
      ...(this.spreads ? spreading : ['A missing value or an unseen category goes where the tree sends it.']),
    ].map(syntax.comment);
  }

  /**
   * The whole tree as tests. Each node's deepest branch comes last and needs no block of its own, so blocks
   * nest no deeper than log2 of the leaves however deep the tree is. A row that is spread gets `whenSpread`.
   */
  cascade(level: number, whenSpread = ''): string[] {
    const lines: string[] = [];
    this.writeRun(lines, 0, level, whenSpread);
    return lines;
  }

  /** One test, and the value to give if it holds. */
  guarded(test: string, value: string, level: number): string[] {
    const { when, give, endWhen } = this.syntax;
    const lines = [this.at(level, when(test)), this.at(level + 1, give(value, false))];
    return endWhen ? [...lines, this.at(level, endWhen)] : lines;
  }

  at(level: number, text: string): string {
    return this.syntax.indent.repeat(level) + text;
  }

  private writeRun(lines: string[], first: number, outer: number, whenSpread: string): void {
    const { model, tree, syntax } = this;
    const brackets = tree.split(first) && syntax.brackets;
    const level = brackets ? outer + 1 : outer;
    if (brackets) lines.push(this.at(outer, brackets[0]));
    let node = first;
    for (let split = tree.split(node); split; split = tree.split(node)) {
      const last = this.lastChild(node);
      const spread = this.test(split, SPREAD);
      if (spread) lines.push(...this.guarded(spread, whenSpread, level));
      for (const child of tree.children(node)) {
        const test = child === last ? undefined : this.test(split, tree.branch[child]);
        if (!test) continue;
        lines.push(this.at(level, syntax.when(test)));
        this.writeRun(lines, child, level + 1, whenSpread);
        if (syntax.endWhen) lines.push(this.at(level, syntax.endWhen));
      }
      lines.push(
        this.at(level, syntax.comment(`Otherwise ${branchCondition(model, split, tree.branch[last])}`)),
      );
      node = last;
    }
    const answer = syntax.give(answerLiteral(model, syntax, answerAt(tree, node).value), node !== first);
    lines.push(this.at(level, `${answer}  ${syntax.comment(describeSupport(tree, node))}`));
    if (brackets) lines.push(this.at(outer, brackets[1]));
  }

  private lastChild(node: number): number {
    return this.tree
      .children(node)
      .reduce((deepest, child) => (this.nesting[child] >= this.nesting[deepest] ? child : deepest));
  }
}
