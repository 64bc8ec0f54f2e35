import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { CODE_EXTRAS, FORMATS, SQL_DIALECTS } from '../formats/exportFormats';
import { EXTRAS, type ExtraName } from '../tasks/extraColumns';
import { addAnalyses } from './analysisCommands';
import { evaluateCommand, exportCommand, predictCommand, trainCommand } from './commands';
import {
  addOptions,
  DATA,
  MODEL,
  OPTION_NAMES,
  READING_OPTIONS,
  someOf,
  wholeNumber,
  withBinding,
  withOutput,
} from './flags';
import { addSegmentCommands } from './segmentCommands';
import { showCommand } from './show';

const MOST_THREADS = 256;

/** `writeOut` takes the help and the version. */
export function createProgram(writeOut: (text: string) => void): Command {
  const program = new Command('dtree')
    .description('Train decision trees on CSV files, and predict, evaluate and export with them.')
    .version(version)
    .configureOutput({ writeOut })
    .exitOverride();

  const train = program
    .command('train')
    .description('Train a tree, and print or save it.')
    .argument('<data>', DATA)
    .option('--json', 'Print the tree, score, columns and warnings as JSON.')
    .option(
      '--threads <number>',
      'How many threads to use. The tree is the same.',
      wholeNumber(1, MOST_THREADS),
    );
  addOptions(withOutput(train, 'Save the tree to this .dtree.json file.'), OPTION_NAMES).action(trainCommand);

  program
    .command('show')
    .description('Print what a model is: its tree, or the columns that its trees use.')
    .argument('<model>', MODEL)
    .option('--json', 'Print its task, classes, size and columns as JSON.')
    .action(showCommand);

  const extras = Object.keys(EXTRAS) as ExtraName[];
  const predict = program
    .command('predict')
    .description("Print a file's rows with their predictions.")
    .argument('<model>', MODEL)
    .argument('<data>', DATA)
    .option('--json', "Print each row's prediction, probabilities, rule and notes as JSON.")
    .option(
      '--with <names>',
      `What to add to each row, with commas between: ${extras.join(', ')}.`,
      someOf(extras),
    );
  addOptions(withBinding(withOutput(predict)), READING_OPTIONS).action(predictCommand);

  const evaluate = program
    .command('evaluate')
    .description('Score a tree on a file that has the target column.')
    .argument('<model>', MODEL)
    .argument('<data>', DATA)
    .option('--save', "Keep the results in the tree's file, for the editor, the report and the pictures.")
    .option('--json', 'Print the figures as JSON.');
  addOptions(withBinding(evaluate), READING_OPTIONS).action(evaluateCommand);

  const exporting = program
    .command('export')
    .description('Print a tree as a picture, a report, rules or code.')
    .argument('<model>', MODEL)
    .addOption(
      new Option('--format <name>', 'What to write.').choices(Object.keys(FORMATS)).makeOptionMandatory(),
    )
    .addOption(
      new Option('--dialect <name>', 'For SQL. Default: standard.').choices(Object.keys(SQL_DIALECTS)),
    )
    .option(
      '--with <names>',
      `For code: what else to give, with commas between: ${CODE_EXTRAS.join(', ')}.`,
      someOf(CODE_EXTRAS),
    )
    .option('--title <text>', 'For a slide. Default: what the tree found.')
    .option(
      '--tree <number>',
      "For a picture, a report or rules: which of an ensemble's trees, from 1.",
      wholeNumber(1),
    )
    .option('--depth <number>', 'For a picture: how many levels of questions to draw.', wholeNumber(0));
  withOutput(exporting).action(exportCommand);
  addSegmentCommands(program);
  addAnalyses(program);
  return program;
}
