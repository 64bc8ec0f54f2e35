import { InputError } from '../../base/errors';
import { Inspector } from '../../explain/inspector';
import type { TrainingTrace } from '../../explain/types';
import { answerAt } from '../../model/answer';
import { serializeModel } from '../../model/file/write';
import { trainingOf, type Model } from '../../model/model';
import { conditionInto, describeCondition, questionOf } from '../../present/conditions';
import { answerLabel, CRITERION_NAMES } from '../../present/explain';
import { countOf, formatCount, formatFigure } from '../../present/numbers';
import { outlineOf } from '../../present/outline';
import { sizingWords } from '../../present/sizing';
import { describeStop } from '../../present/stop';
import { verdictOf } from '../../present/verdict';
import type { TrainingTable } from '../../table/table';
import type { Debuggee, Picture, Variable } from './debuggee';
import { nodeVariables } from './nodeVariables';
import { Replay } from './replay';
import { candidateVariables, describePruning, pruningVariables, rowVariables } from './trainingVariables';

/** Continue plays the whole run in about this many pictures. */
const PICTURES = 40;
/** A picture is sent at every step, so that of a larger tree leaves out the smallest branches. */
const MOST_PICTURED = 3000;
const MOST_IN_LAST_PICTURE = 20_000;

/** Steps through the record of a training run. Each stop is just before the node's decision takes effect. */
export class TrainingRun implements Debuggee {
  readonly outline: string;
  readonly stride: number;
  private readonly replay: Replay;
  /** The model as it was before pruning. */
  private readonly model: Model;
  private readonly inspector: Inspector;
  /** In a picture, a question needs more rows than this to be open. */
  private readonly fewRows: number;

  constructor(
    private readonly table: TrainingTable,
    private readonly trace: TrainingTrace,
  ) {
    this.replay = new Replay(trace);
    const training = { ...trace.model.training, score: undefined, sizeCurve: undefined };
    this.model = { ...trace.model, training, warnings: [], trees: [trace.grown] };
    this.inspector = new Inspector(table, training);
    this.outline = outlineOf(this.model, this.replay.grown);
    this.stride = Math.ceil(this.replay.length / PICTURES);
    const { parent } = this.replay.grown;
    const parentRows = Float64Array.from(parent.subarray(1), (above) => trace.grown.stats.samples[above]);
    this.fewRows = parentRows.sort().at(-MOST_PICTURED) ?? -1;
  }

  get node(): number {
    return this.replay.nodeOf();
  }

  get status(): string {
    const { growthOrder, pruning } = this.trace;
    const step = this.replay.position + 1;
    if (this.isGrowing) return `Growing, node ${formatCount(step)} of ${formatCount(growthOrder.length)}`;
    if (!this.replay.pruneStep()) return 'Finished';
    return `Pruning, decision ${formatCount(step - growthOrder.length)} of ${formatCount(pruning.length)}`;
  }

  private get isGrowing(): boolean {
    return this.replay.position < this.trace.growthOrder.length;
  }

  step(direction: 1 | -1): boolean {
    const { replay } = this;
    if (replay.position === (direction > 0 ? replay.length : 0)) return false;
    if (direction > 0) replay.forward();
    else replay.back();
    return true;
  }

  /** Over finishes this subtree, and out all that is under the parent, in the present phase. */
  goal(motion: 'over' | 'out'): () => boolean {
    const { replay, node } = this;
    const parent = replay.parent(node);
    const [first, top] = motion === 'out' && parent >= 0 ? [parent + 1, parent] : [node, node];
    const within = (at: number): boolean => at >= first && at < replay.grown.end[top];
    let last = (this.isGrowing ? this.trace.growthOrder.length : replay.length) - 1;
    while (last > replay.position && !within(replay.nodeOf(last))) last--;
    return () => replay.position > last;
  }

  exception(): undefined {
    return undefined;
  }

  lineage(): number[] {
    return this.replay.lineage(this.node);
  }

  frameName(node: number): string {
    const condition = conditionInto(this.replay.grown, node);
    const rows = countOf(this.replay.node(node).samples, 'row');
    return `${condition ? describeCondition(this.model, condition) : 'root'} (${rows})`;
  }

  scopes(node: number): Map<string, () => Variable[]> {
    const { model, replay, inspector } = this;
    if (!this.isGrowing) {
      const step = replay.pruneStep();
      const statistics = (): Variable[] => {
        const tree = replay.tree();
        return nodeVariables(model, tree, tree.find(replay.pathOf(node)) ?? 0);
      };
      const decision: [string, () => Variable[]][] =
        step?.node === node ? [['Pruning', () => pruningVariables(step)]] : [];
      return new Map([...decision, ['Node', statistics]]);
    }
    const path = replay.grown.pathOf(node);
    const candidates: [string, () => Variable[]] = [
      'Candidates',
      () => candidateVariables(model, inspector.report(model, path)),
    ];
    const statistics: [string, () => Variable[]] = ['Node', () => nodeVariables(model, replay.grown, node)];
    // VS Code opens the first scope.
    return new Map([
      ...(model.trees[0].split(node) ? [candidates, statistics] : [statistics, candidates]),
      ['Rows', () => rowVariables(this.table, inspector.rowsAt(model, path))],
    ]);
  }

  setValue(): never {
    throw new InputError('usage', 'Training cannot be changed while it is being debugged.');
  }

  picture(): Picture {
    const { replay, node } = this;
    const step = replay.pruneStep();
    const finished = replay.position === replay.length;
    const whole = this.fewRows < 0 || (finished && this.trace.model.trees[0].size <= MOST_IN_LAST_PICTURE);
    const near = new Set([...this.lineage(), ...replay.children(node)]);
    const tree = replay.tree(
      (index) => whole || near.has(index) || replay.node(index).samples > this.fewRows,
    );
    const dropped = step?.raised ? replay.children(node).filter((child) => child !== step.raised?.node) : [];
    const partial = !whole
      ? ` Off the current path, nodes of up to ${countOf(this.fewRows, 'row')} are drawn and counted as undecided leaves.`
      : '';
    return {
      training: {
        modelText: serializeModel({ ...this.model, trees: [tree] }),
        current: finished ? undefined : replay.pathOf(node),
        faded: (step?.action === 'collapse' ? [node] : dropped).map((index) => replay.pathOf(index)),
        caption: `${this.status}: ${this.describeStep()}${partial}`,
      },
    };
  }

  private describeStep(): string {
    const { model, replay, node } = this;
    const step = replay.pruneStep();
    if (step) return describePruning(model, step);
    if (!this.isGrowing) return sizingWords(this.trace.model);
    const { samples, impurity, split, stop, gain = 0 } = model.trees[0].node(node);
    const figures = `${countOf(samples, 'row')}, ${CRITERION_NAMES[trainingOf(model).settings.criterion]} ${formatFigure(impurity)}.`;
    if (split && trainingOf(model).settings.algorithm === 'lookahead') {
      const verdict = verdictOf(
        model,
        replay.grown,
        node,
        this.inspector.report(model, replay.grown.pathOf(node)),
      );
      return `${figures} The best whole tree asks "${questionOf(model, split)}" here. ${verdict}`;
    }
    if (split)
      return `${figures} The best question is "${questionOf(model, split)}", with gain ${formatFigure(gain)}.`;
    const answer = answerLabel(model, answerAt(replay.grown, node));
    return `${figures} It becomes a leaf that predicts ${answer}. ${stop ? describeStop(model, stop).detail : ''}`;
  }
}
