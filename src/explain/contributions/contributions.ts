import { combineOf, termsFor } from '../../model/ensemble';
import type { Model } from '../../model/model';
import { PatternAdder, repeatsPatterns } from './patterns';
import { TreeShap } from './treeShap';

/** A row's raw output is `base` plus what each column contributes. */
export interface Contributions {
  base: number;
  /** Row by row, a number for each of the model's columns. */
  amounts: Float64Array;
}

/** Exact Shapley values of one of a model's raw outputs. */
export class Contributor {
  private readonly members: TreeShap[];
  private readonly base: number;

  constructor(
    private readonly model: Model,
    output: number,
  ) {
    this.members = termsFor(model, output).map(({ tree, values }) => new TreeShap(tree, values));
    this.base = this.members.reduce((total, { expected }) => total + expected, combineOf(model).base[output]);
  }

  /** `values` is by the model's column. Thousands of rows at a time are much quicker than one by one. */
  of(values: readonly Float64Array[], rows: ArrayLike<number>): Contributions {
    const width = this.model.columns.length;
    const amounts = new Float64Array(rows.length * width);
    const chosen = values.map((column) =>
      column.length > 0 ? Float64Array.from(rows, (row) => column[row]) : column,
    );
    const byPatterns = new PatternAdder(chosen, amounts, width);
    for (const member of this.members) {
      if (repeatsPatterns(member, rows.length)) byPatterns.add(member);
      else for (let row = 0; row < rows.length; row++) member.add(chosen, row, amounts, row * width);
    }
    return { base: this.base, amounts };
  }
}
