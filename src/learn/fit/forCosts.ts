import type { Settings } from '../../model/training';
import { fitCrossValidated } from './crossValidated';
import { recipeFor } from './recipe';
import type { Fit, Run } from './run';

/** With more rows, validation favours the usual tree, and a second one would only take time. */
const MOST_ROWS = 5000;
/** A split that changes no decision saves nothing, and would be picked at random. */
const LEAST_SAVING = 0.001;

/**
 * Impurity rewards any difference in rates, but only one across the cut-off saves money. So on a small table a blunt
 * tree is grown too, split by the cost saved. It is kept unless the usual one is better by a standard error.
 */
export async function fitForCosts(run: Run, rows: Int32Array): Promise<Fit> {
  const { criterion, minSamplesLeaf } = recipeFor('classification', run.data.rowCount, run.data.classCount);
  const usual: Settings = { ...run.settings, criterion, minSamplesLeaf, minGain: 0 };
  const fitWith = async (settings: Settings, recorder?: Run['recorder']): Promise<Fit> => ({
    settings,
    ...(await fitCrossValidated({ ...run, settings, recorder }, rows)),
  });
  if (rows.length > MOST_ROWS) return fitWith(usual, run.recorder);

  const blunt: Settings = {
    ...usual,
    criterion: 'error',
    minSamplesLeaf: Math.ceil(Math.sqrt(rows.length)),
    minGain: LEAST_SAVING,
  };
  const [usualFit, bluntFit] = [await fitWith(usual), await fitWith(blunt)];
  const [loss, bluntLoss] = [lossOf(usualFit), lossOf(bluntFit)];
  const margin = Math.sqrt((loss * (1 - loss)) / run.splitter.cases(rows));
  const isBlunt = bluntLoss < 1 && bluntLoss <= loss + margin;
  if (run.recorder) return fitWith(isBlunt ? blunt : usual, run.recorder);
  return isBlunt ? bluntFit : usualFit;
}

/** The share of weight that validation got wrong. It is all of it for a tree that was not kept for its decisions. */
function lossOf({ tree, sizeCurve }: Fit): number {
  const chosen = sizeCurve?.find((point) => point.chosen);
  return chosen && !chosen.brier && tree.size > 1 ? chosen.validationError : 1;
}
