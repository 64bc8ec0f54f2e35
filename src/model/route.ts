import type { Split } from './node';

/** Stands for every branch at once, each in proportion to its weight. */
export const SPREAD = -1;

/** Up to about this many, looking through the levels is quicker than a map. */
const FEW_LEVELS = 48;
const branchesByLevel = new WeakMap<number[][], Map<number, number>>();

function branchOfLevel(groups: number[][], level: number): number | undefined {
  if (groups.length + groups[0].length + groups[groups.length - 1].length <= FEW_LEVELS) {
    for (let branch = 0; branch < groups.length; branch++) {
      const group = groups[branch];
      for (let i = 0; i < group.length; i++) if (group[i] === level) return branch;
    }
    return undefined;
  }
  let branches = branchesByLevel.get(groups);
  if (!branches) {
    branches = new Map(groups.flatMap((group, branch) => group.map((member) => [member, branch])));
    branchesByLevel.set(groups, branches);
  }
  return branches.get(level);
}

/**
 * The one routing rule, for training, prediction and explanation. Values are coded as in a `Column`.
 * A split without a threshold has NaN, and one that met no missing value has a negative `missing`.
 */
export function branchByRule(
  value: number,
  threshold: number,
  groups: number[][] | undefined,
  missing: number,
): number | undefined {
  if (Number.isNaN(value)) return missing < 0 ? undefined : missing;
  return groups ? branchOfLevel(groups, value) : +(value > threshold);
}

/** The branch that training gave to a value, if any row at the node had such a value. */
export function learnedBranch(
  { threshold = NaN, groups, missing = -1 }: Split,
  value: number,
): number | undefined {
  return branchByRule(value, threshold, groups, missing);
}

export function branchOf(split: Split, value: number): number {
  return learnedBranch(split, value) ?? (split.otherwise === 'spread' ? SPREAD : split.otherwise);
}
