import * as vscode from 'vscode';
import {
  OPTIONS,
  parseOptions,
  type OptionName,
  type OptionSpec,
  type TrainOptions,
} from '../../base/options';
import type { Survey } from '../../tasks/survey';
import { messageOf, plain } from '../messages';
import { pickWithActive } from '../quickPick';

type Value = TrainOptions[OptionName];
type Choice<Kind = Value> = vscode.QuickPickItem & { value: Kind };

export function showValue(value: Value): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return Array.isArray(value) ? value.join(', ') : String(value ?? '');
}

/** Each column with its type and a few of its values. */
export function columnChoices(survey: Survey | undefined): Choice<string>[] {
  return (survey?.columns ?? []).map(({ name, type, examples }) => ({
    label: plain(name),
    description: plain(`${type} · ${examples.join(', ')}`),
    value: name,
  }));
}

/** An option's new value: undefined for the default, and the present one if the user backs out. */
export function askValue(
  name: OptionName,
  options: TrainOptions,
  survey: Survey | undefined,
): Promise<Value> {
  const spec: OptionSpec = OPTIONS[name];
  const present = options[name];
  switch (spec.input) {
    case 'choice': {
      const choices = Object.entries(spec.choices ?? {});
      return askOne(
        spec,
        present,
        choices.map(([value, description]) => ({ label: value, description, value })),
      );
    }
    case 'flag':
      return askOne(
        spec,
        present,
        [true, false].map((value) => ({ label: showValue(value), value })),
      );
    case 'column':
      return askOne(spec, present, columnChoices(survey));
    case 'columns':
      return askMany(spec, present, columnChoices(survey));
    case 'number':
      return askText(name, present, Number);
    case 'text':
      return askText(name, present, String);
    case 'texts':
      return askText(name, present, (text) => text.split(',').map((part) => part.trim()));
  }
}

async function askOne(spec: OptionSpec, present: Value, choices: Choice[]): Promise<Value> {
  const listsDefault = choices.some(({ value }) => spec.input === 'choice' && value === spec.unset);
  const items: Choice[] = listsDefault
    ? choices.map((choice) => (choice.value === spec.unset ? { ...choice, value: undefined } : choice))
    : [{ label: 'Default', description: spec.unset, value: undefined }, ...choices];
  const active = items.find(({ value }) => value === present);
  const picked = await pickWithActive(items, { title: spec.title, placeholder: spec.help, active });
  return picked ? picked.value : present;
}

async function askMany(spec: OptionSpec, present: Value, choices: Choice<string>[]): Promise<Value> {
  const items = choices.map((item) => ({
    ...item,
    picked: Array.isArray(present) && present.includes(item.value),
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: spec.title,
    placeHolder: spec.help,
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!picked) return present;
  return picked.length > 0 ? picked.map(({ value }) => value) : undefined;
}

async function askText(name: OptionName, present: Value, convert: (text: string) => Value): Promise<Value> {
  const { title, help, unset, input } = OPTIONS[name];
  const read = (text: string): Value =>
    parseOptions({ [name]: text.trim() ? convert(text) : undefined })[name];
  const text = await vscode.window.showInputBox({
    title,
    value: showValue(present),
    placeHolder: unset,
    prompt: `${help}${input === 'texts' ? ' Put commas between several.' : ''} Leave it empty for the default.`,
    ignoreFocusOut: true,
    validateInput: (typed) => {
      try {
        return void read(typed);
      } catch (error) {
        return messageOf(error);
      }
    },
  });
  return text === undefined ? present : read(text);
}
