import { columnUses, spreadOf } from '../../explain/overview/overview';
import { termsFor } from '../../model/ensemble';
import { serializeModel } from '../../model/file/write';
import type { Model } from '../../model/model';
import { questionOf } from '../../present/conditions';
import { scaleOf, shownOutputs } from '../../present/libraries/outputs';
import type { Overview } from '../../present/libraries/protocol';

export function overviewOf(model: Model): Overview {
  const { combine } = model;
  const outputs = shownOutputs(model);
  const influences = model.trees.map(() => 0);
  // Two softmax outputs are shown as one, though each has trees of its own.
  for (const output of new Set([...outputs, ...(model.combine?.outputs ?? [])])) {
    for (const term of termsFor(model, output)) {
      influences[term.index] = Math.max(influences[term.index], spreadOf(term).deviation);
    }
  }
  return {
    text: serializeModel({
      ...model,
      trees: model.trees.slice(0, 1),
      combine: combine && { ...combine, outputs: combine.outputs?.slice(0, 1) },
    }),
    columns: model.columns,
    trees: model.trees.map((tree, index) => {
      const split = tree.split(0);
      return {
        output: model.combine?.outputs?.[index],
        leaves: tree.leaves[0],
        depth: tree.depth.reduce((most, depth) => Math.max(most, depth)),
        question: split ? questionOf(model, split) : 'None',
        influence: influences[index],
      };
    }),
    uses: columnUses(model),
    outputs: outputs.map((output) => ({ output, scale: scaleOf(model, output) })),
  };
}
