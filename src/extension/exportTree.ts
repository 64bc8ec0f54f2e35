import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../base/errors';
import {
  FORMATS,
  SQL_DIALECTS,
  type ExportRequest,
  type FormatName,
  type FormatSpec,
  type SqlDialect,
} from '../formats/exportFormats';
import { countOf, formatCount } from '../present/numbers';
import { pickDestination } from './fileDialogs';
import { nameOf, stemOf } from './files';
import { answered, notify, plain } from './messages';
import type { OpenTree } from './trees/openTree';

type Choice = vscode.QuickPickItem & { spec: FormatSpec; request: ExportRequest };

const PNG: FormatSpec = {
  ...FORMATS.svg,
  title: 'PNG',
  detail: 'A picture like the view, for documents',
  extension: 'png',
};
const SLIDE: FormatSpec = { ...FORMATS.slide, title: 'Slide', extension: 'png' };

function choice(spec: FormatSpec, request: ExportRequest): Choice {
  return { label: spec.title, description: spec.detail, spec, request };
}

const CHOICES = [
  choice(PNG, { format: 'svg' }),
  choice(SLIDE, { format: 'slide' }),
  ...(Object.keys(FORMATS) as FormatName[]).map((format) => choice(FORMATS[format], { format })),
];

/** A view's button names the format and the way, and is asked for neither. */
export async function askAndExport(
  tree: OpenTree,
  given?: { format: FormatName; copying: boolean },
): Promise<void> {
  const title = plain(`Export ${tree.name}`);
  const { spec, request } =
    CHOICES.find((each) => each.request.format === given?.format) ??
    (await answered(vscode.window.showQuickPick(CHOICES, { title, matchOnDescription: true })));
  const isPng = spec.extension === 'png';
  const member = spec.code ? undefined : await openedTree(tree);
  const details = spec.picture
    ? await askPart(tree, title, member)
    : request.format === 'sql'
      ? await askDialect(title)
      : request.format === 'slide'
        ? await askTitle(title)
        : {};
  // The clipboard takes only text.
  const { copying, extras } =
    isPng || given ? { copying: given?.copying } : await askToCopy(title, spec.code === true);
  // A picture has few nodes however large the tree, so it is not worth a thread that must read the model again.
  const { text, note } = await tree[spec.picture ? 'ask' : 'askApart'](
    (worker) => worker.export({ ...request, ...details, tree: member, with: extras }),
    `Exporting ${tree.name}`,
  );
  if (copying) {
    await vscode.env.clipboard.writeText(text);
    notify(
      'Information',
      `Copied ${request.format === 'segments' ? 'the segments as CSV' : `the tree as ${spec.title}`}. ${note ?? ''}`,
    );
    return;
  }
  const bytes = isPng ? await (await tree.views.inSight()).rasterize(text) : Buffer.from(text);
  const { uri } = tree.document;
  // Apart from the picture's name, and from the training file's.
  const kind = ['slide', 'segments'].includes(request.format) ? `.${request.format}` : '';
  const file = await pickDestination(`Save as ${spec.title}`, `${stemOf(uri)}${kind}.${spec.extension}`, [
    uri,
    tree.dataUri,
  ]);
  await vscode.workspace.fs.writeFile(file, bytes);
  const inBrowser =
    ['html', 'svg'].includes(spec.extension) && file.scheme === 'file' && !vscode.env.remoteName;
  notify('Information', `Saved ${nameOf(file)}. ${note ?? ''}`, {
    Open: () => (inBrowser ? openOutside(file) : vscode.commands.executeCommand('vscode.open', file)),
  });
}

/** On Windows, `openExternal` cannot find a file whose path is not ASCII. */
function openOutside(file: vscode.Uri): unknown {
  if (process.platform !== 'win32' || !/\P{ASCII}/u.test(file.fsPath)) return vscode.env.openExternal(file);
  const explorer = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'explorer.exe');
  // Unquoted, a comma would end the path. No Windows path holds a quote.
  return once(
    spawn(explorer, [`"${file.fsPath}"`], { windowsVerbatimArguments: true, stdio: 'ignore' }),
    'spawn',
  );
}

async function askToCopy(
  title: string,
  offersExtras: boolean,
): Promise<{ copying: boolean; extras?: 'all' }> {
  const ways = [
    { label: 'Save to a file...', iconPath: new vscode.ThemeIcon('save'), copying: false },
    { label: 'Copy', iconPath: new vscode.ThemeIcon('copy'), copying: true },
  ];
  const more = {
    label: 'Add segments and probabilities...',
    description: 'as far as the model has them',
    iconPath: new vscode.ThemeIcon('add'),
    copying: undefined,
  };
  const { copying } = await answered(
    vscode.window.showQuickPick([...ways, ...(offersExtras ? [more] : [])], { title }),
  );
  if (copying !== undefined) return { copying };
  return { ...(await askToCopy(`${title} with segments and probabilities`, false)), extras: 'all' };
}

async function askTitle(title: string): Promise<Partial<ExportRequest>> {
  const prompt = 'A title for the slide. Leave it empty for what the tree found.';
  return { title: await answered(vscode.window.showInputBox({ title, prompt })) };
}

async function askDialect(title: string): Promise<Partial<ExportRequest>> {
  const items = Object.entries(SQL_DIALECTS).map(([dialect, label]) => ({
    label,
    dialect: dialect as SqlDialect,
  }));
  const placeHolder = 'Where will it run?';
  return { dialect: (await answered(vscode.window.showQuickPick(items, { title, placeHolder }))).dialect };
}

/** For an ensemble: the number of the tree in sight, which is all that a picture or rules can hold. */
async function openedTree(tree: OpenTree): Promise<number | undefined> {
  if (!(await tree.ask((api) => api.standing())).isEnsemble) return undefined;
  const opened = await (await tree.views.inSight()).openedTree();
  if (typeof opened === 'number') return opened + 1;
  throw new InputError(
    'usage',
    'That format shows one tree. Open one under Trees, or export the whole model as code.',
  );
}

/** Asks nothing when the view shows the whole tree. */
async function askPart(tree: OpenTree, title: string, member = 1): Promise<Partial<ExportRequest>> {
  const nodes = await tree.ask((worker) => worker.nodeCount(member - 1));
  const visible = await (await tree.views.inSight()).visibleNodes();
  if (visible.length === nodes) return {};
  const items = [
    {
      label: 'The visible part',
      description: `${formatCount(visible.length)} of ${countOf(nodes, 'node')}`,
      part: { visible },
    },
    { label: 'The whole tree', description: 'or as much as the format can hold', part: {} },
    { label: 'Down to a depth...', part: undefined },
  ];
  const { part } = await answered(vscode.window.showQuickPick(items, { title, placeHolder: 'Which part?' }));
  if (part) return part;
  const depth = await answered(
    vscode.window.showInputBox({
      title,
      prompt: 'How many levels of questions?',
      value: '3',
      validateInput: (text) => (/^\s*\d+\s*$/.test(text) ? undefined : 'Give a whole number.'),
    }),
  );
  return { depth: Number(depth) };
}
