import { trialsBehind, wilsonInterval, Z_95 } from '../../base/intervals';
import { stakesOf } from '../../model/answer';
import { fingerprintOf } from '../../model/fingerprint';
import { trainingOf, type Model, type TrainedModel } from '../../model/model';
import type { Estimate } from '../../model/scoreSchema';
import type { Training } from '../../model/training';
import type { Tree } from '../../model/tree';
import { rediagnosed } from '../diagnostics/diagnose';
import { scoreOnHoldout } from '../holdout';
import type { RowPlan } from '../validation/rowPlan';
import { Optimism, type Outlook } from './optimism';

type Unedited = NonNullable<Training['unedited']>;

/** How far off the optimism that an edit adds or removes may be, as a share of it, at 95%. */
const DOUBT = 0.15;
/** The folds' trees had their luck and this one has its own, which about doubles the variance. */
const OWN_LUCK = Math.SQRT2;

/** Keeps the score and the warnings of one training true of the tree, as it is edited. */
export class Rescorer {
  private optimism: Optimism | undefined;
  private costOptimism: Optimism | undefined;

  constructor(private readonly plan: RowPlan) {}

  /** `edited` is `before` with another tree. A holdout is tested again, and any other score gives way to an estimate. */
  rescore(before: Model, edited: Model): TrainedModel {
    const { plan } = this;
    const model = { ...edited, training: this.trainingAfter(before, edited) };
    return rediagnosed(plan, plan.test ? scoreOnHoldout(model, plan, plan.test) : model);
  }

  private trainingAfter(before: Model, edited: Model): Training {
    const training = trainingOf(edited);
    const [tree] = edited.trees;
    const unedited = training.unedited ?? this.uneditedOf(before);
    if (unedited?.tree === fingerprintOf(tree)) {
      const { score, sizing, sizeCurve } = unedited;
      return { ...training, score, sizing, sizeCurve, estimate: undefined, unedited: undefined };
    }
    const estimate = unedited && {
      ...estimateOf(this.outlook(tree), unedited.score, unedited.outlook),
      ...this.costEstimate(tree, unedited),
    };
    return {
      ...training,
      sizing: { by: 'hand' },
      sizeCurve: undefined,
      score: undefined,
      estimate,
      unedited,
    };
  }

  private uneditedOf(model: Model): Unedited | undefined {
    const { score, sizing, sizeCurve } = trainingOf(model);
    if (!score || this.plan.test) return undefined;
    const [tree] = model.trees;
    const { costs } = tree.decision;
    const [outlook, costOutlook] = [this.outlook(tree), costs && this.costOutlook(tree, costs)];
    return { tree: fingerprintOf(tree), score, sizing, sizeCurve, outlook, costOutlook };
  }

  private outlook(tree: Tree): Outlook {
    return (this.optimism ??= new Optimism(this.plan)).of(tree);
  }

  private costOutlook(tree: Tree, costs: readonly number[]): Outlook {
    return (this.costOptimism ??= new Optimism(this.plan, stakesOf(costs))).of(tree);
  }

  /** One less the cost, as a share of the dearest error's, behaves as a score does. */
  private costEstimate(tree: Tree, { score, costOutlook }: Unedited): Partial<Estimate> {
    const { costs } = tree.decision;
    const { cost = 0, costInterval, baselineCost } = score as Estimate;
    if (!costs || !costInterval || !costOutlook) return {};
    const dearest = Math.max(...costs);
    const [value, high, low] = [cost, ...costInterval].map((amount) => 1 - amount / dearest);
    const tested: Estimate = { metric: 'r2', value, interval: [low, high], baseline: 0 };
    const estimate = estimateOf(this.costOutlook(tree, costs), tested, costOutlook);
    const [mean, most, least] = [estimate.value, ...estimate.interval].map((part) => (1 - part) * dearest);
    return { cost: mean, costInterval: [least, most], baselineCost };
  }
}

/** The tested score is the better guide to as much of the tree as it was of, so a small edit moves the figure little. */
function estimateOf(
  { training, root, unseen }: Outlook,
  score: Estimate & { rows?: number },
  outlook: Unedited['outlook'],
): Estimate {
  const kept =
    outlook.training === root ? 0 : Math.max(0, Math.min(1, (training - root) / (outlook.training - root)));
  const isAccuracy = score.metric === 'accuracy';
  const value = Math.max(
    isAccuracy ? 0 : -Infinity,
    Math.min(1, unseen + kept * (score.value - outlook.unseen)),
  );
  // A tested tree of one leaf has an R² of 0 for certain, so a larger one gets what normal errors would give.
  const error = 1 - value;
  const normal = 2 * Z_95 * error * Math.sqrt((1 - Math.min(error, 1 / error)) / (score.rows ?? Infinity));
  const reach = Math.max(
    normal,
    (score.value - score.interval[0]) * Math.max(1, Math.sqrt(error / (1 - score.value || 1))),
  );
  const [low, high] = isAccuracy
    ? wilsonInterval(value, trialsBehind(score.value, score.interval), Z_95)
    : [value - reach, value + reach];
  const doubt = DOUBT * (training - unseen - (outlook.training - outlook.unseen));
  const interval: [number, number] = [
    Math.max(isAccuracy ? 0 : -Infinity, value - Math.hypot(OWN_LUCK * (value - low), doubt)),
    Math.min(1, value + Math.hypot(OWN_LUCK * (high - value), doubt)),
  ];
  return { metric: score.metric, value, interval, baseline: score.baseline };
}
