import * as vscode from 'vscode';
import type { CsvInput } from '../../tasks/api/treeState';
import type { PredictionSummary, RowExplanation, RowLabel } from '../../tasks/rowLabels';
import type { OpenTree } from '../trees/openTree';

/** Lines beyond the visible ones to label, so that scrolling shows no gap. */
const MARGIN = 150;

/** Predictions shown in a CSV's editors. Only those near the lines in sight are drawn. */
export class Annotations implements vscode.Disposable {
  // Before the row: the end of a wide row is out of sight.
  private readonly style = vscode.window.createTextEditorDecorationType({
    before: { margin: '0 1ch 0 0', backgroundColor: new vscode.ThemeColor('editorInlayHint.background') },
  });
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly tree: OpenTree,
    private readonly csv: CsvInput,
    private readonly predicted: PredictionSummary,
    onStale: () => void,
  ) {
    const { window, workspace, languages } = vscode;
    this.subscriptions = vscode.Disposable.from(
      this.style,
      tree.onDidChange(onStale),
      tree.onDidClose(onStale),
      workspace.onDidChangeTextDocument((event) => {
        if (event.document === document && event.contentChanges.length > 0) onStale();
      }),
      workspace.onDidCloseTextDocument((closed) => closed === document && onStale()),
      window.onDidChangeVisibleTextEditors(() => this.draw()),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.drawIn(textEditor)),
      window.onDidChangeTextEditorSelection(({ textEditor, selections: [cursor] }) => {
        if (textEditor.document === document && cursor.isEmpty) void this.follow(cursor.active.line);
      }),
      languages.registerHoverProvider(
        { scheme: document.uri.scheme },
        { provideHover: (hovered, { line }) => (hovered === document ? this.hover(line) : undefined) },
      ),
    );
  }

  draw(): void {
    for (const editor of vscode.window.visibleTextEditors) this.drawIn(editor);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private drawIn(editor: vscode.TextEditor): void {
    if (editor.document !== this.document || editor.visibleRanges.length === 0) return;
    const { start, end } = editor.visibleRanges.reduce((all, range) => all.union(range));
    const labels = this.predicted.labels.filter(
      ({ line }) => line > start.line - MARGIN && line < end.line + MARGIN,
    );
    editor.setDecorations(
      this.style,
      labels.map((label) => this.decoration(label)),
    );
  }

  private decoration({ line, text, wrong }: RowLabel): vscode.DecorationOptions {
    const color = new vscode.ThemeColor(wrong ? 'errorForeground' : 'textLink.foreground');
    return {
      range: new vscode.Range(line - 1, 0, line - 1, 0),
      renderOptions: {
        before: { contentText: `\u00a0${text}`, color, width: `${this.predicted.width + 2}ch` },
      },
    };
  }

  /** Lights up the path of the row on a line, if it was predicted. */
  private async follow(line: number): Promise<RowExplanation | undefined> {
    const label = this.predicted.labels.find((each) => each.line <= line + 1 && line < each.lastLine);
    if (!label) return undefined;
    const row = await this.tree
      .ask((worker) => worker.explainRow(this.csv, label.line))
      .catch(() => undefined);
    if (row) this.tree.views.highlight(row.paths);
    if (row && this.tree.views.why && !this.tree.views.why.step) await this.explain(label.line);
    return row;
  }

  /** An explanation that is open follows the row too. */
  private async explain(line: number): Promise<void> {
    const why = await this.tree
      .ask((api) => api.why(this.csv, [{ first: line, last: line }]))
      .catch(() => null);
    this.tree.views.showWhy(why);
  }

  private async hover(line: number): Promise<vscode.Hover | undefined> {
    const row = await this.follow(line);
    if (!row) return undefined;
    const card = new vscode.MarkdownString().appendMarkdown(`**${literal(row.headline)}**`);
    for (const [name, ...texts] of row.details) {
      const lead = texts.length > 1 ? '\n- ' : ' ';
      card.appendMarkdown(`\n\n**${name}**${texts.map((text) => lead + literal(text)).join('')}`);
    }
    card.appendMarkdown(`\n\n*${literal(this.tree.name)}*`);
    return new vscode.Hover(card, this.document.lineAt(line).range);
  }
}

/** `appendText` would leave addresses to become links, and stop long rules from wrapping. */
function literal(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
