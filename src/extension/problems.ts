import * as vscode from 'vscode';
import type { PlacedWarning } from '../tasks/placedWarnings';
import { stampOf } from './csv/csvInput';
import { sameUri, watchFile } from './files';
import { plain, reportingErrors } from './messages';
import { retrain } from './train/retrain';
import type { OpenTree } from './trees/openTree';
import type { Trees } from './trees/trees';

const LEAVE_OUT = 'decisionTree.leaveOut';
/** Typing in a tree's text or its CSV is checked once it pauses. */
const PAUSE_MS = 250;

interface Report {
  csv: vscode.Uri;
  warnings: PlacedWarning[];
}

/** Shows each open tree's warnings on its training file, for as long as that is the file it was trained on. */
export class Problems implements vscode.Disposable, vscode.CodeActionProvider {
  private readonly collection = vscode.languages.createDiagnosticCollection('decisionTree');
  private readonly reports = new Map<OpenTree, Report>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly trees: Trees) {
    this.subscriptions = vscode.Disposable.from(
      this.collection,
      trees.onDidOpen((tree) => this.watch(tree)),
      vscode.languages.registerCodeActionsProvider({ pattern: '**' }, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
      vscode.commands.registerCommand(LEAVE_OUT, (uri: string, column: string) =>
        reportingErrors(() => this.leaveOut(vscode.Uri.parse(uri), column)),
      ),
    );
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const reports = [...this.reports].filter(([, { csv }]) => sameUri(csv, document.uri));
    return reports.flatMap(([tree, { csv, warnings }]) =>
      warnings.flatMap((warning) => {
        const diagnostic = diagnosticOf(warning, csv, tree.name);
        if (warning.leaveOut === undefined || !diagnostic.range.intersection(range)) return [];
        const title = plain(
          `Leave out "${warning.leaveOut}" and retrain${reports.length > 1 ? ` ${tree.name}` : ''}`,
        );
        const command = {
          title,
          command: LEAVE_OUT,
          arguments: [tree.document.uri.toString(), warning.leaveOut],
        };
        const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
        return Object.assign(action, { command, diagnostics: [diagnostic], isPreferred: true });
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async leaveOut(uri: vscode.Uri, column: string): Promise<void> {
    await retrain(await this.trees.open(uri), (saved) => {
      const include = saved.include?.filter((name) => name !== column);
      return {
        ...saved,
        ignore: [...(saved.ignore ?? []), column],
        include: include?.length ? include : undefined,
      };
    });
  }

  private watch(tree: OpenTree): void {
    let timer: NodeJS.Timeout | undefined;
    let watcher: vscode.Disposable | undefined;
    const check = async (started: NodeJS.Timeout | undefined): Promise<void> => {
      const csv = tree.dataUri;
      watcher?.dispose();
      watcher = csv && watchFile(csv, stale);
      const warnings = csv ? await warningsOf(tree, csv) : [];
      if (csv && timer === started) this.publish(tree, { csv, warnings });
    };
    const stale = (): void => {
      this.publish(tree);
      clearTimeout(timer);
      timer = setTimeout(() => void check(timer), PAUSE_MS);
    };
    tree.onDidChange(stale);
    tree.onDidClose(() => {
      clearTimeout(timer);
      timer = undefined;
      watcher?.dispose();
      this.publish(tree);
    });
    stale();
  }

  private publish(tree: OpenTree, report?: Report): void {
    if (!this.reports.delete(tree) && !report) return;
    if (report) this.reports.set(tree, report);
    this.collection.clear();
    const reports = [...this.reports];
    for (const [, { csv }] of reports) {
      const own = reports.filter(([, report]) => sameUri(report.csv, csv));
      // Trees from one file share its notes on reading, and each has warnings of its own.
      const shared = new Map<string, { warning: PlacedWarning; names: string[] }>();
      for (const [{ name }, { warnings }] of own) {
        for (const warning of warnings) {
          const key = JSON.stringify(warning);
          shared.set(key, { warning, names: [...(shared.get(key)?.names ?? []), name] });
        }
      }
      const diagnostics = [...shared.values()].map(({ warning, names }) =>
        diagnosticOf(warning, csv, names.sort().join(', ')),
      );
      this.collection.set(csv, diagnostics);
    }
  }
}

/** None if the tree is damaged or its file is gone or changed: the view says so. */
async function warningsOf(tree: OpenTree, csv: vscode.Uri): Promise<PlacedWarning[]> {
  try {
    const { warnings } = await tree.ask((worker) => worker.summary());
    return warnings > 0 && (await stampOf(csv)) ? await tree.ask((worker) => worker.placedWarnings()) : [];
  } catch {
    return [];
  }
}

function diagnosticOf(
  { code, message, serious, places }: PlacedWarning,
  csv: vscode.Uri,
  source: string,
): vscode.Diagnostic {
  const [first, ...others] = places.map(
    ({ line, start, end }) => new vscode.Range(line - 1, start, line - 1, end),
  );
  const { Warning, Information } = vscode.DiagnosticSeverity;
  return Object.assign(new vscode.Diagnostic(first, message, serious ? Warning : Information), {
    code,
    source,
    relatedInformation: others.map(
      (range) => new vscode.DiagnosticRelatedInformation(new vscode.Location(csv, range), 'Also here'),
    ),
  });
}
