import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { ERROR_KINDS, type ErrorChoices } from '../assess/inUse/errorTable';
import { InputError } from '../base/errors';
import { jsonByLines } from '../base/jsonByLines';
import { parseOptions } from '../base/options';
import type { Binding } from '../formats/libraries/bind';
import { modelPieces } from '../model/file/write';
import type { Analysis } from '../present/analyses/analysis';
import { findingsOf } from '../present/analyses/wordsFor';
import type { AnalysisRequest } from '../tasks/analyses/analysisTasks';
import { ERROR_OPTIONS } from '../tasks/analyses/errorStudy';
import type { OtherModel } from '../tasks/analyses/studies';
import type { CsvInput } from '../tasks/api/treeState';
import { checkOutput, loadModel, sourceAt, type Output } from '../tasks/localFiles';
import { analysisJson, findingsText } from './analysisOutput';
import { apiFor, apiForData } from './commands';
import { addOptions, DATA, MODEL, parseNumber, READING_OPTIONS, withBinding, withOutput } from './flags';
import { emit, warn } from './streams';

const DRIFTED = 3;

interface Flags extends Output, Binding, ErrorChoices {
  json?: boolean;
  check?: boolean;
  data?: string;
  model?: string;
  actual?: string;
  predicted?: string;
}

export function addAnalyses(program: Command): void {
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).option('--json', 'Print the findings as JSON.');

  const errors = command('errors', "Find the slices of a file in which a model's predictions err most.")
    .argument('<data>', DATA)
    .option('--actual <column>', 'The true values.')
    .option('--predicted <column>', "Any model's labels, probabilities or numbers.")
    .addOption(
      new Option('--model <file>', 'A model to predict with, in place of those two.').conflicts([
        'actual',
        'predicted',
      ]),
    )
    .addOption(new Option('--only <kind>', 'Look at one kind of error.').choices(Object.keys(ERROR_KINDS)))
    .option(
      '--focus <class>',
      'The class that a probability, a false alarm or a miss is of. Default: detected.',
    )
    .option(
      '--cutoff <number>',
      'The probability from which that class is predicted. Default: 0.5.',
      parseNumber,
    );
  withOutput(errors, 'Save the tree of the errors to this .dtree.json file.');
  addOptions(withBinding(errors), [...ERROR_OPTIONS, ...READING_OPTIONS]).action(errorsCommand);

  const drift = command('drift', 'Compare a new file with the data that a model learned from.')
    .argument('<model>', MODEL)
    .argument('<data>', DATA)
    .option('--check', `Exit with status ${DRIFTED} if it has drifted.`);
  addOptions(withBinding(drift), READING_OPTIONS).action(driftCommand);

  const diff = command('diff', 'Say what has changed from one model to another.')
    .argument('<before>', MODEL)
    .argument('<after>', MODEL)
    .option('--data <file>', 'Also compare their answers, and their scores, on this CSV.');
  addOptions(withBinding(diff), READING_OPTIONS).action(diffCommand);

  command('stability', "Say how much of each split is luck, from resamples of the tree's training file.")
    .argument('<model>', MODEL)
    .action(async (model: string, flags: Flags) => {
      await checkOutput(flags, [model]);
      await report(await apiFor(model), { kind: 'stability' }, flags);
    });

  const importance = command(
    'importance',
    'Say how much each column matters, by shuffling it in unseen rows.',
  )
    .argument('<model>', MODEL)
    .argument('[data]', 'A labelled CSV that the model has not seen. Default: folds of its training file.');
  addOptions(withBinding(importance), READING_OPTIONS).action(importanceCommand);
}

type Opened = Awaited<ReturnType<typeof apiFor>> & { csv?: CsvInput };

function open(model: string, data: string | undefined, flags: Flags, needsTarget = false): Promise<Opened> {
  return data === undefined ? apiFor(model) : apiForData(model, data, flags, { needsTarget });
}

async function otherAt(path: string, name: string, { target, columns }: Flags): Promise<OtherModel> {
  return { name, model: await loadModel(path), binding: { target, columns } };
}

async function driftCommand(model: string, data: string, flags: Flags): Promise<void> {
  await checkOutput(flags, [model, data]);
  const opened = await apiForData(model, data, flags);
  const analysis = await report(opened, { kind: 'drift', csv: opened.csv }, flags);
  if (flags.check && analysis.kind === 'drift' && analysis.drifted) process.exitCode = DRIFTED;
}

async function diffCommand(before: string, after: string, flags: Flags): Promise<void> {
  await checkOutput(flags, [before, after, flags.data ?? []].flat());
  const other = await otherAt(
    before,
    basename(before) === basename(after) ? before : basename(before),
    flags,
  );
  const opened = await open(after, flags.data, flags);
  await report(opened, { kind: 'diff', other, csv: opened.csv }, flags);
}

async function importanceCommand(model: string, data: string | undefined, flags: Flags): Promise<void> {
  await checkOutput(flags, [model, data ?? []].flat());
  const opened = await open(model, data, flags, true);
  await report(opened, { kind: 'importance', csv: opened.csv }, flags);
}

function optionsIn(flags: Flags, names: readonly string[]): ReturnType<typeof parseOptions> {
  return parseOptions(Object.fromEntries(Object.entries(flags).filter(([name]) => names.includes(name))));
}

async function errorsCommand(data: string, flags: Flags): Promise<void> {
  const { model, actual, predicted, only, focus, cutoff } = flags;
  const columns = actual !== undefined && predicted !== undefined && { actual, predicted };
  await checkOutput(flags, [data, model ?? []].flat());
  const of = model === undefined ? columns : await otherAt(model, basename(model), flags);
  if (!of)
    throw new InputError(
      'usage',
      'Name the two columns with --actual and --predicted, or a model with --model.',
    );
  const options = optionsIn(flags, ERROR_OPTIONS);
  const csv = { ...optionsIn(flags, READING_OPTIONS), source: await sourceAt(data, flags) };
  await report(await apiFor(), { kind: 'errors', csv, of, only, focus, cutoff, options }, flags);
}

async function report({ api, state }: Opened, request: AnalysisRequest, flags: Flags): Promise<Analysis> {
  const { analysis, warnings } = await api.analyse(request);
  const { model } = state.current;
  warn(warnings);
  if (flags.out !== undefined) await emit(modelPieces(model), flags.out);
  await emit(
    flags.json
      ? jsonByLines({ ...analysisJson(model, analysis), warnings })
      : findingsText(findingsOf(model, analysis)),
  );
  return analysis;
}
