import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { countOf, quoteSome } from '../../base/wording';
import type { Binding } from '../../formats/libraries/bind';
import { isReference } from '../../present/libraries/source';
import type { CsvInput } from '../../tasks/api/treeState';
import type { OpenQuestions } from '../../tasks/libraries/libraryTasks';
import { answered, plain } from '../messages';
import type { OpenTree } from '../trees/openTree';

interface Needs {
  /** The true answers. */
  target?: boolean;
  /** To start again from the model's own file, whatever is attached. */
  afresh?: boolean;
}

/** Puts another library's model in a CSV's terms, and asks for what neither file says. Ours need nothing. */
export async function bindTo(
  tree: OpenTree,
  csv: CsvInput,
  { target, afresh = false }: Needs = {},
): Promise<void> {
  if (!isReference(tree.document.text)) return;
  const questions = await tree.ask((api) => api.openQuestions(csv, afresh), `Reading ${tree.name}`);
  const binding: Binding = questions ? {} : await tree.ask((api) => api.binding());
  const lacksTarget = target && binding.target === undefined;
  if (!questions && !lacksTarget) return;
  if (questions?.order) binding.columns = await askOrder(tree, csv, questions.names, questions.order);
  if (lacksTarget) binding.target = await askTarget(tree, csv, binding);
  await tree.edit((api) => api.bindTo(csv, binding));
}

async function askOrder(
  tree: OpenTree,
  { source }: CsvInput,
  names: string[],
  { count, likely }: NonNullable<OpenQuestions['order']>,
): Promise<string[]> {
  if (names.length < count) {
    throw new InputError(
      'data',
      `${tree.name} takes ${countOf(count, 'column')}, and ${source.name} has only ${names.length}.`,
    );
  }
  const title = plain(`${tree.name} has no names for its ${countOf(count, 'column')}`);
  const items = names.map((name, at) => ({
    label: plain(name),
    name,
    picked: likely.length === count ? likely.includes(name) : at < count,
  }));
  const placeHolder = `Tick the ${count} that it was trained on`;
  let chosen = names;
  while (chosen.length !== count) {
    const ticked = await answered(
      vscode.window.showQuickPick(items, { title, placeHolder, canPickMany: true }),
    );
    chosen = names.filter((name) => ticked.some((item) => item.name === name));
  }
  const asInFile = { label: 'As in the file', detail: plain(quoteSome(chosen, 20)) };
  const another = { label: 'In another order...', detail: 'Choose them one by one' };
  const order = await answered(
    vscode.window.showQuickPick([asInFile, another], {
      title,
      placeHolder: 'In which order was it given them?',
    }),
  );
  if (order === asInFile) return chosen;
  const ordered: string[] = [];
  for (let left = chosen; left.length > 0; left = left.filter((name) => !ordered.includes(name))) {
    const choices = left.map((name) => ({ label: plain(name), name }));
    const options = { title, placeHolder: `Which was column ${ordered.length + 1}?` };
    ordered.push(
      left.length === 1 ? left[0] : (await answered(vscode.window.showQuickPick(choices, options))).name,
    );
  }
  return ordered;
}

async function askTarget(tree: OpenTree, csv: CsvInput, binding: Binding): Promise<string> {
  const { likely, others } = await tree.ask((api) => api.targetChoices(csv, binding));
  const names = [...likely, ...others];
  if (names.length === 0) {
    throw new InputError(
      'data',
      `${csv.source.name} has only the model's inputs, and no column with the true answers.`,
    );
  }
  if (names.length === 1) return names[0];
  const items = names.map((name) => ({
    label: plain(name),
    description: likely.includes(name) ? "Fits the model's answers" : '',
    name,
  }));
  const title = plain(`${tree.name} does not name its target`);
  return (
    await answered(
      vscode.window.showQuickPick(items, { title, placeHolder: 'Which column has the true answers?' }),
    )
  ).name;
}
