import { effectsOf, interactionsOf } from '../../explain/overview/overview';
import { bind, likelyOrder, targetCandidates, type Binding } from '../../formats/libraries/bind';
import { glimpse, lacksNames, type Glimpse } from '../../formats/libraries/glimpse';
import { serializeModel } from '../../model/file/write';
import type { Model } from '../../model/model';
import type { NodePath } from '../../model/tree';
import type { Job } from '../api/job';
import type { CsvInput } from '../api/treeState';
import { whyOfRow } from '../rowLabels';
import { writeAnswers } from './answersFile';
import { countedMember, withAttached, withOnlyTree } from './attached';
import { overviewOf } from './overview';
import { sourceModel, type ModelReference } from './reference';

/** What the user may have to say before a model can read a CSV. */
export interface OpenQuestions {
  /** The file's columns. */
  names: string[];
  /** For a model without names: how many columns it takes, and which they seem to be. */
  order?: { count: number; likely: string[] };
}

function referenceOf({ state }: Job): ModelReference {
  if (!state.current.reference) throw new Error("The model is not another library's file.");
  return state.current.reference;
}

async function beforeBinding(
  job: Job,
  { source, ...options }: CsvInput,
): Promise<{ model: Model; file: Glimpse }> {
  const model = sourceModel(referenceOf(job));
  return { model, file: await glimpse(source, model, options) };
}

/** The tasks for another library's model, and for any of many trees. */
export const LIBRARY_TASKS = {
  overview: ({ model }: Job) => overviewOf(model),
  effects: ({ model }: Job, output: number, columns: number[]) => effectsOf(model, output, columns),
  interactions: (job: Job, output: number) => interactionsOf(job.model, output, job.checkpoint),
  member: async (job: Job, index: number) => ({
    index,
    text: serializeModel(await countedMember(job, index)),
  }),
  memberPicture: (job: Job, tree: number, path: NodePath, column: number) =>
    job.search((inspector, model) => inspector.picture(withOnlyTree(model, tree), path, column)),
  nodeCount: ({ model }: Job, tree: number) => model.trees[tree].size,
  why: whyOfRow,

  /** Undefined if the model reads this file as it stands: it has data attached, or was last put in these same terms. */
  openQuestions: async (job: Job, csv: CsvInput, afresh: boolean): Promise<OpenQuestions | undefined> => {
    const { bound, changes } = referenceOf(job);
    const { model, file } = await beforeBinding(job, csv);
    if (!afresh && (changes || bound?.file.names.join('\n') === file.names.join('\n'))) return undefined;
    const order = { count: model.columns.length - 1, likely: likelyOrder(model, file) };
    return { names: file.names, order: lacksNames(model) ? order : undefined };
  },
  /** The file's columns that are not the model's inputs, with those that could be its target first. */
  targetChoices: async (job: Job, csv: CsvInput, binding: Binding) => {
    const { model, file } = await beforeBinding(job, csv);
    const bound = bind(model, file, binding, false);
    const likely = targetCandidates(bound, file);
    const others = file.names.filter(
      (name) =>
        !likely.includes(name) && !bound.columns.some((column) => column.used && column.name === name),
    );
    return { likely, others };
  },
  binding: (job: Job) => referenceOf(job).bound?.binding ?? {},
  /** The text of the model in a CSV's terms, with nothing attached. */
  bindTo: async (job: Job, csv: CsvInput, binding: Binding) => {
    const { model, file } = await beforeBinding(job, csv);
    // So that a refusal comes now, and not with each use of the text.
    bind(model, file, binding, false);
    return JSON.stringify({
      source: referenceOf(job).source,
      bound: { file, binding },
    } satisfies ModelReference);
  },
  attach: async (job: Job, csv: CsvInput, link: string) =>
    job.state.propose(await withAttached(job, csv, link)),
  writeAnswers,
  /** What the commands need to know of a model. */
  standing: ({ model }: Job) => ({
    task: model.task,
    isEnsemble: model.combine !== undefined,
    isTrained: model.training !== undefined,
    hasAttached: model.origin?.attached !== undefined,
  }),
};
