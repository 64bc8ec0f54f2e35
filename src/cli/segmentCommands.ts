import { Option, type Command } from 'commander';
import type { Rate } from '../assess/rates/segments';
import { parseOptions } from '../base/options';
import type { Binding } from '../formats/libraries/bind';
import { segmentRecords, toSegmentCsv } from '../formats/segmentTable';
import type { Model } from '../model/model';
import { oneLine } from '../present/conditions';
import { rateFormat } from '../present/rates';
import { ruleTo } from '../present/rule';
import { segmentColumns, type SegmentTable } from '../present/segments';
import { checkOutput, dataPathFrom, sourceAt, type Output } from '../tasks/localFiles';
import { segmentsIn } from '../tasks/segments';
import { apiFor, apiForData } from './commands';
import { addOptions, DATA, MODEL, READING_OPTIONS, withBinding, withOutput } from './flags';
import { emit, tell, warn } from './streams';
import { aligned, page } from './text';

interface Flags extends Output, Binding {
  json?: boolean;
  csv?: boolean;
  focus?: string;
}

export function addSegmentCommands(program: Command): void {
  const segments = program
    .command('segments')
    .description("Print a tree's leaves by their rate, as it counted them or on a file that has the target.")
    .argument('<model>', MODEL)
    .argument('[data]', DATA)
    .option('--focus <class>', "The class whose rate is shown. Default: the tree's, or else the rarest.")
    .option('--json', 'Print them as JSON.')
    .addOption(new Option('--csv', 'Print them as CSV.').conflicts('json'));
  addOptions(withBinding(withOutput(segments)), READING_OPTIONS).action(segmentsCommand);

  const refresh = program
    .command('refresh')
    .description('Keep every split of a tree, and count its nodes on new data.')
    .argument('<model>', 'A .dtree.json file.')
    .argument('<data>', DATA);
  addOptions(withOutput(refresh, 'Save the tree to this .dtree.json file.'), READING_OPTIONS).action(
    refreshCommand,
  );
}

async function segmentsCommand(modelPath: string, data: string | undefined, flags: Flags): Promise<void> {
  await checkOutput(flags, data === undefined ? [modelPath] : [modelPath, data]);
  const { state, csv } =
    data === undefined
      ? { ...(await apiFor(modelPath)), csv: undefined }
      : await apiForData(modelPath, data, flags, { needsTarget: true });
  const { model } = state.current;
  const { table, overall, warnings } = await segmentsIn(model, flags.focus, csv);
  warn(warnings);
  if (flags.json)
    await emit(
      `[\n${segmentRecords(model, table)
        .map((record) => `  ${JSON.stringify(record)}`)
        .join(',\n')}\n]\n`,
      flags.out,
    );
  else await emit(flags.csv ? toSegmentCsv(model, table) : segmentText(model, table, overall), flags.out);
}

async function refreshCommand(modelPath: string, data: string, flags: Flags): Promise<void> {
  const reading = parseOptions(flags);
  await checkOutput(flags, [modelPath, data]);
  const { api } = await apiFor(modelPath);
  const { text, outcome, warnings } = await api.refresh(
    await sourceAt(data, flags),
    reading,
    dataPathFrom(flags.out, data),
  );
  warn(warnings);
  await emit(text, flags.out);
  tell('note', `${outcome}.`);
}

function segmentText(model: Model, table: SegmentTable, overall: Rate): string {
  const columns = segmentColumns(model, table);
  const [heading, ...lines] = aligned([
    columns.map(({ name }) => name),
    ...table.rows.map((row) => columns.map(({ cell }) => oneLine(cell(row) ?? '-'))),
  ]);
  return page([
    `${table.title}: ${rateFormat(model)(overall.rate)} overall`,
    '',
    heading,
    ...table.rows.flatMap(({ leaf }, at) => [lines[at], `  ${ruleTo(model, model.trees[0], leaf, 'full')}`]),
    ...(table.unseenNote ? ['', table.unseenNote] : []),
  ]);
}
