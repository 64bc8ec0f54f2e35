/**
 * Why the algorithm cannot pick a column. `many-levels`: C4.5 will not split when only such categories gain.
 * `within-chance`: a category leads only by fitting the chance of its many levels.
 */
export type RuledOut =
  | 'constant'
  | 'too-few-rows'
  | 'no-gain'
  | 'cut-penalty'
  | 'below-average-gain'
  | 'many-levels'
  | 'not-monotone'
  | 'within-chance';

/** One feature's best split at a node. The search refills the same objects at every node. */
export class Candidate {
  /** Whether there is a split to show, which may still be ruled out. */
  found = false;
  ruledOut: RuledOut | undefined = undefined;
  /** With spread missing values: the gain among the known rows, times their share. */
  gain = 0;
  /** For a number: the values on each side of the cut, or NaN to part values from missing. */
  below = NaN;
  above = NaN;
  /** For a number that every row here has, whole: how many rows are below the cut. Otherwise -1. */
  entriesBelow = -1;
  /** For a category: the levels of each branch, or undefined to part values from missing. */
  groups: number[][] | undefined = undefined;
  /** The branch for missing values, if the node has any and they are not spread. */
  missing: number | undefined = undefined;
  /** For a category of many levels: the part of its gain that new rows would not see. */
  luck = 0;
  /** For gain ratio: how many cuts were allowed, and the entropy of the branch sizes with missing as one more. */
  cutCount = 0;
  splitInformation = 0;

  reset(): void {
    this.found = false;
    this.ruledOut = 'constant';
    this.gain = this.luck = this.cutCount = this.splitInformation = 0;
    this.below = this.above = NaN;
    this.entriesBelow = -1;
    this.groups = this.missing = undefined;
  }

  /** Takes a gain if it beats the best so far by more than `tolerance`, so the first of equals stays. */
  offer(gain: number, tolerance: number): boolean {
    if (this.found && !(gain > this.gain + tolerance)) return false;
    this.found = true;
    this.ruledOut = undefined;
    this.gain = gain;
    return true;
  }
}
