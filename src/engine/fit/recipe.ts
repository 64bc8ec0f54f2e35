import type { Settings, Task } from '../model/schema';

/** How the default tree is grown. docs/quality.md has the evidence. */
export function recipeFor(task: Task, rows: number): Pick<Settings, 'criterion' | 'ties' | 'minSamplesLeaf'> {
  return task === 'regression'
    ? { criterion: 'variance', ties: 'widest-gap', minSamplesLeaf: Math.min(5, Math.ceil(rows / 50)) }
    : { criterion: 'entropy', ties: 'widest-gap', minSamplesLeaf: 1 };
}
