import { InvalidArgumentError, Option, type Command } from 'commander';
import { OPTIONS, type OptionName, type OptionSpec } from '../base/options';

const PLACEHOLDERS = {
  choice: '<name>',
  number: '<number>',
  text: '<text>',
  texts: '<text>',
  column: '<column>',
  columns: '<column>',
};

export const DATA = 'A CSV file, or - for standard input.';
export const MODEL = 'A .dtree.json file, or a model saved by scikit-learn, XGBoost or LightGBM.';

export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

/** The options that say how a file is spelled, which every command that reads one takes. */
export const READING_OPTIONS = OPTION_NAMES.filter((name) => OPTIONS[name].group === 'Reading');

export function flagOf(name: OptionName): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function addOptions(command: Command, names: readonly OptionName[]): Command {
  for (const name of names) {
    const spec: OptionSpec = OPTIONS[name];
    for (const option of optionsFor(name, spec)) command.addOption(option.helpGroup(`${spec.group}:`));
  }
  return command;
}

function optionsFor(name: OptionName, { input, help, unset, choices }: OptionSpec): Option[] {
  const flag = flagOf(name);
  const isList = input === 'columns' || input === 'texts';
  const description = `${help}${isList ? ' Repeatable.' : ''} Default: ${unset}.`;
  if (input === 'flag') {
    return [
      new Option(flag, description),
      new Option(flag.replace('--', '--no-'), `The opposite of ${flag}.`),
    ];
  }
  const option = new Option(`${flag} ${PLACEHOLDERS[input]}`, description);
  if (choices) option.choices(Object.keys(choices));
  if (input === 'number') option.argParser(parseNumber);
  if (isList) option.argParser((value, earlier: string[] = []) => [...earlier, value]);
  return [option];
}

/** For a command that reads a CSV with a model. */
export function withBinding(command: Command): Command {
  return command
    .option(
      '--target <column>',
      "For another library's model: the column with the true answers. Default: the only one that fits.",
    )
    .option(
      '--columns <names>',
      'For a model without names: its columns in order, with commas between.',
      (text) => text.split(','),
    );
}

/** Reads some of these names, with commas between. The flag may be repeated. */
export function someOf<Name extends string>(
  names: readonly Name[],
): (text: string, earlier?: Name[]) => Name[] {
  return (text, earlier = []) => {
    const given = text.split(',').map((name) => name.trim() as Name);
    if (given.every((name) => names.includes(name))) return [...new Set([...earlier, ...given])];
    throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
  };
}

export function withOutput(
  command: Command,
  help = 'Write to this file in place of standard output.',
): Command {
  return command.option('--out <file>', help).option('--force', 'Replace that file if it exists.');
}

export function parseNumber(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (Number.isNaN(value)) throw new InvalidArgumentError('It must be a number.');
  return value;
}

export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${least} ${most < Infinity ? `to ${most}` : 'up'}.`,
    );
  };
}
