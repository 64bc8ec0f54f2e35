import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import {
  OPTIONS,
  parseOptions,
  type OptionName,
  type OptionSpec,
  type TrainOptions,
} from '../../base/options';
import { checkOptions } from '../../learn/fit/settings';
import { withExactNames } from '../../table/names';
import type { Survey } from '../../tasks/survey';
import { answered, messageOf, plain } from '../messages';
import { pickWithActive } from '../quickPick';
import { askValue, showValue } from './askValue';

type Item = vscode.QuickPickItem & { does?: 'train' | 'reset' | OptionName };

/** With the encoding that the file was read in, unless that is the default. */
type ReadSurvey = Survey & { encoding?: string };

/** The file's columns, when it is read with these options. */
export type Surveyor = (options: TrainOptions) => Promise<ReadSurvey>;

/** One list of the current settings: pick one to change it, or Enter to train. */
export async function pickOptions(
  title: string,
  start: TrainOptions,
  surveyor: Surveyor,
): Promise<TrainOptions> {
  let options = start;
  for (;;) {
    const { survey, refusal } = await review(options, surveyor);
    // One that did not fit has given way to the user's pick.
    if (options.encoding && survey)
      options = { ...options, encoding: survey.encoding ?? OPTIONS.encoding.unset };
    const items = itemsFor(options, survey, refusal);
    const placeholder = refusal
      ? 'Pick a setting to change'
      : 'Press Enter to train, or pick a setting to change';
    const { does } = await answered(pickWithActive(items, { title: plain(title), placeholder }));
    if (does === 'train') return { ...options, target: survey?.columns[survey.target].name };
    if (does === 'reset') options = { target: options.target };
    else if (does) options = { ...options, [does]: await askValue(does, options, survey) };
  }
}

/** A refusal stays in the list rather than closing it, because a setting can cure it. */
async function review(
  options: TrainOptions,
  surveyor: Surveyor,
): Promise<{ survey?: ReadSurvey; refusal?: string }> {
  let survey: ReadSurvey | undefined;
  try {
    survey = await surveyor(options);
    withExactNames(
      options,
      survey.columns.map(({ name }) => name),
      'the file',
    );
    checkOptions(parseOptions(options), options.task ?? survey.columns[survey.target].task);
    return { survey };
  } catch (error) {
    if (!(error instanceof InputError) || error.kind === 'encoding') throw error;
    // The columns are still there to choose from, when an option names one that is gone.
    survey ??= await surveyor(withoutColumns(options)).catch(() => undefined);
    return { survey, refusal: messageOf(error) };
  }
}

function withoutColumns(options: TrainOptions): TrainOptions {
  const kept = Object.entries(options).filter(([name]) => {
    const spec: OptionSpec | undefined = OPTIONS[name as OptionName];
    return !spec?.input.startsWith('column') && !spec?.namesColumn;
  });
  return Object.fromEntries(kept);
}

function itemsFor(
  options: TrainOptions,
  survey: ReadSurvey | undefined,
  refusal: string | undefined,
): Item[] {
  const settings = Object.entries(OPTIONS) as [OptionName, OptionSpec][];
  const changed = settings.filter(([name]) => name !== 'target' && options[name] !== undefined);
  const summary = changed.map(([name, { title }]) => `${title}: ${showValue(options[name])}`).join(' · ');
  const items: Item[] = [
    refusal === undefined
      ? { label: '$(play) Train', description: plain(summary || 'with the defaults'), does: 'train' }
      : { label: '$(error) Cannot train with these settings', detail: plain(refusal), alwaysShow: true },
  ];
  if (changed.length > 0) items.push({ label: '$(discard) Reset to the defaults', does: 'reset' });
  const target = survey?.columns[survey.target];
  const inferred: TrainOptions = { target: target?.name, task: target?.task, encoding: survey?.encoding };
  settings.forEach(([name, { group, title, unset }], index) => {
    if (group !== settings[index - 1]?.[1].group) {
      items.push({ label: group, kind: vscode.QuickPickItemKind.Separator });
    }
    const value = options[name] ?? inferred[name];
    items.push({
      label: title,
      iconPath: new vscode.ThemeIcon(options[name] === undefined ? 'blank' : 'circle-filled'),
      description: plain(value === undefined ? unset : showValue(value)),
      does: name,
    });
  });
  return items;
}
