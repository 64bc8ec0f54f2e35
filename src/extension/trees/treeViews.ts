import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import type { NodePath } from '../../model/tree';
import type { Analysis } from '../../present/analyses/analysis';
import type { Why } from '../../present/libraries/protocol';
import type { HostApi, TrainingFrame, ViewApi, ViewMemory } from '../../present/protocol';
import { Cancelled } from '../../tasks/api/caller';
import { tabsOf } from '../tabs';
import type { TreeDocument } from './treeDocument';
import { channelTo } from './viewChannel';

export const VIEW_TYPE = 'decisionTree.tree';
/** Of another library's file. */
export const MODEL_VIEW_TYPE = 'decisionTree.model';

type View = BirpcReturn<ViewApi, HostApi>;

/** Every view of one tree. A hidden view is destroyed, so what they show is kept here and sent again. */
export class TreeViews {
  private readonly panels = new Set<vscode.WebviewPanel>();
  /** The views whose pages have loaded. */
  private readonly loaded = new Map<vscode.WebviewPanel, View>();
  private readonly changed = new vscode.EventEmitter<void>();
  analysis: Analysis | null = null;
  why: Why | null = null;
  private highlighted: NodePath[] = [];
  private frame: TrainingFrame | null = null;

  constructor(
    private readonly document: TreeDocument,
    /** Of a view of the same tree under another name, for the first view to start from. */
    private inherited?: ViewMemory,
  ) {
    document.onDidChange(() => this.showModel());
  }

  add(panel: vscode.WebviewPanel, apiFor: (unloaded: () => AbortSignal) => Omit<HostApi, 'ready'>): void {
    let page = new AbortController();
    const ready = (): void => {
      this.loaded.set(panel, view);
      if (this.inherited) void view.recall.asEvent(this.inherited);
      this.inherited = undefined;
      this.sendModel(view);
      if (this.analysis) void view.showAnalysis.asEvent(this.analysis);
      if (this.why) void view.showWhy.asEvent(this.why);
      if (this.frame) void view.showTraining.asEvent(this.frame);
      if (this.highlighted.length > 0) void view.highlight.asEvent(this.highlighted);
      this.changed.fire();
    };
    const view: View = createBirpc<ViewApi, HostApi>(
      { ...apiFor(() => page.signal), ready },
      channelTo(panel, this.document.text),
    );
    const unload = (): void => {
      this.loaded.delete(panel);
      page.abort();
      page = new AbortController();
      void view.$rejectPendingCalls(({ reject }) => reject(new Cancelled()));
    };
    this.panels.add(panel);
    panel.onDidChangeViewState(() => panel.visible || unload());
    panel.onDidDispose(() => {
      this.panels.delete(panel);
      unload();
      this.changed.fire();
    });
  }

  /** Shows the document's new text. What was shown on the old tree no longer holds. */
  private showModel(): void {
    this.why = null;
    this.analysis = null;
    if (this.highlighted.length > 0) this.highlight([]);
    for (const view of this.loaded.values()) this.sendModel(view);
  }

  showAnalysis(analysis: Analysis | null): void {
    this.analysis = analysis;
    for (const view of this.loaded.values()) void view.showAnalysis.asEvent(analysis);
  }

  showWhy(why: Why | null): void {
    this.why = why;
    for (const view of this.loaded.values()) void view.showWhy.asEvent(why);
  }

  highlight(paths: NodePath[]): void {
    this.highlighted = paths;
    for (const view of this.loaded.values()) void view.highlight.asEvent(paths);
  }

  /** False if no view is in sight to say it. */
  tell(notice: string): boolean {
    for (const view of this.loaded.values()) void view.tell.asEvent(notice);
    return this.loaded.size > 0;
  }

  showTraining(frame: TrainingFrame | null): void {
    this.frame = frame;
    for (const view of this.loaded.values()) void view.showTraining.asEvent(frame);
  }

  /** Brings the tree into sight beside the active editor, which keeps the focus. */
  reveal(): void {
    const panels = [...this.panels];
    if (panels.some((panel) => panel.visible)) return;
    const active = vscode.window.tabGroups.activeTabGroup.viewColumn;
    const elsewhere = panels.find((panel) => panel.viewColumn !== active);
    if (elsewhere) elsewhere.reveal(undefined, true);
    else if (panels.length > 0) this.moveBeside(panels[0]);
  }

  /** Revealing a custom editor in another column leaves its old tab behind. */
  private moveBeside(panel: vscode.WebviewPanel): void {
    const { tabGroups } = vscode.window;
    const { uri } = this.document;
    const from = panel.viewColumn;
    const listener = tabGroups.onDidChangeTabs(() => {
      const tabs = tabsOf(uri).filter(({ input }) => input instanceof vscode.TabInputCustom);
      if (tabs.length === 1 && tabs[0].group.viewColumn === from) return;
      listener.dispose();
      const left = tabs.find((tab) => tab.group.viewColumn === from);
      const viewColumn = tabs.find((tab) => tab !== left)?.group.viewColumn;
      if (left) void tabGroups.close(left, true);
      // It arrives as a preview, which the next file opened there would close.
      const options = { viewColumn, preview: false, preserveFocus: true };
      const editor = (tabs[0]?.input as vscode.TabInputCustom | undefined)?.viewType;
      if (viewColumn) void vscode.commands.executeCommand('vscode.openWith', uri, editor, options);
    });
    panel.reveal(vscode.ViewColumn.Beside, true);
  }

  private sendModel(view: View): void {
    void view.showModel.asEvent(this.document.text);
  }

  /** The folding, selection and zoom of a view in sight, if there is one. */
  async memory(): Promise<ViewMemory | undefined> {
    return this.loaded.size > 0 ? (await this.inSight()).memory().catch(() => undefined) : undefined;
  }

  /** A view to ask, preferably the active one. */
  async inSight(): Promise<View> {
    this.reveal();
    while (this.loaded.size === 0) {
      if (this.panels.size === 0) throw new Cancelled();
      await new Promise<void>((resolve) => {
        const listener = this.changed.event(() => resolve(void listener.dispose()));
      });
    }
    const views = [...this.loaded];
    return (views.find(([panel]) => panel.active) ?? views[0])[1];
  }
}
