import * as vscode from 'vscode';

/** A model's text, as its views and its worker are given it. By itself it has no file to save and no Undo. */
export class TreeDocument implements vscode.CustomDocument {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly closed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  readonly onDidClose = this.closed.event;
  /** Rises whenever the text changes. */
  version = 1;
  isClosed = false;

  constructor(
    readonly uri: vscode.Uri,
    private shown: string,
  ) {}

  get text(): string {
    return this.shown;
  }

  edit(text: string): void {
    this.show(text);
  }

  dispose(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.closed.fire();
  }

  protected show(text: string): void {
    if (text === this.shown) return;
    this.shown = text;
    this.version++;
    this.changed.fire();
  }
}
