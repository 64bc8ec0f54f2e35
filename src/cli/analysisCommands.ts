import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { ERROR_KINDS, type ErrorChoices } from '../assess/inUse/errorTable';
import { InputError } from '../base/errors';
import { jsonByLines } from '../base/jsonByLines';
import { parseOptions } from '../base/options';
import { modelPieces } from '../model/file/write';
import type { Analysis } from '../present/analyses/analysis';
import { findingsOf } from '../present/analyses/wordsFor';
import type { AnalysisRequest } from '../tasks/analyses/analysisTasks';
import { ERROR_OPTIONS } from '../tasks/analyses/errorStudy';
import type { CsvInput } from '../tasks/api/treeState';
import { checkOutput, loadModel, sourceAt, type Output } from '../tasks/localFiles';
import { analysisJson, findingsText } from './analysisOutput';
import { apiFor } from './commands';
import { addOptions, DATA, MODEL, parseNumber, READING_OPTIONS, withOutput } from './flags';
import { emit, warn } from './streams';

const DRIFTED = 3;

interface Flags extends Output, ErrorChoices {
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
  addOptions(errors, [...ERROR_OPTIONS, ...READING_OPTIONS]).action(errorsCommand);

  const drift = command('drift', 'Compare a new file with the data that a model learned from.')
    .argument('<model>', MODEL)
    .argument('<data>', DATA)
    .option('--check', `Exit with status ${DRIFTED} if it has drifted.`);
  addOptions(drift, READING_OPTIONS).action(async (model: string, data: string, flags: Flags) => {
    await checkOutput(flags, [model, data]);
    const analysis = await report(model, { kind: 'drift', csv: await csvAt(data, flags) }, flags);
    if (flags.check && analysis.kind === 'drift' && analysis.drifted) process.exitCode = DRIFTED;
  });

  const diff = command('diff', 'Say what has changed from one model to another.')
    .argument('<before>', MODEL)
    .argument('<after>', MODEL)
    .option('--data <file>', 'Also compare their answers, and their scores, on this CSV.');
  addOptions(diff, READING_OPTIONS).action(async (before: string, after: string, flags: Flags) => {
    await checkOutput(flags, [before, after, flags.data ?? []].flat());
    const other = {
      name: basename(before) === basename(after) ? before : basename(before),
      model: await loadModel(before),
    };
    const csv = flags.data === undefined ? undefined : await csvAt(flags.data, flags);
    await report(after, { kind: 'diff', other, csv }, flags);
  });

  command('stability', "Say how much of each split is luck, from resamples of the tree's training file.")
    .argument('<model>', MODEL)
    .action(async (model: string, flags: Flags) => {
      await checkOutput(flags, [model]);
      await report(model, { kind: 'stability' }, flags);
    });

  const importance = command(
    'importance',
    'Say how much each column matters on unseen rows, by shuffling it.',
  )
    .argument('<model>', MODEL)
    .argument('[data]', 'A labelled CSV that the model has not seen. Default: folds of its training file.');
  addOptions(importance, READING_OPTIONS).action(
    async (model: string, data: string | undefined, flags: Flags) => {
      await checkOutput(flags, [model, data ?? []].flat());
      await report(
        model,
        { kind: 'importance', csv: data === undefined ? undefined : await csvAt(data, flags) },
        flags,
      );
    },
  );
}

function optionsIn(flags: Flags, names: readonly string[]): ReturnType<typeof parseOptions> {
  return parseOptions(Object.fromEntries(Object.entries(flags).filter(([name]) => names.includes(name))));
}

async function csvAt(path: string, flags: Flags): Promise<CsvInput> {
  return { ...optionsIn(flags, READING_OPTIONS), source: await sourceAt(path, flags) };
}

async function errorsCommand(data: string, flags: Flags): Promise<void> {
  const { model, actual, predicted, only, focus, cutoff } = flags;
  const columns = actual !== undefined && predicted !== undefined && { actual, predicted };
  await checkOutput(flags, [data, model ?? []].flat());
  const of = model === undefined ? columns : { name: basename(model), model: await loadModel(model) };
  if (!of)
    throw new InputError(
      'usage',
      'Name the two columns with --actual and --predicted, or a model with --model.',
    );
  const [options, csv] = [optionsIn(flags, ERROR_OPTIONS), await csvAt(data, flags)];
  await report(undefined, { kind: 'errors', csv, of, only, focus, cutoff, options }, flags);
}

async function report(
  modelPath: string | undefined,
  request: AnalysisRequest,
  flags: Flags,
): Promise<Analysis> {
  const { api, state } = await apiFor(modelPath);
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
