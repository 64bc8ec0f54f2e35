/// <reference types="vscode-webview" />
import { createBirpc } from 'birpc';
import { render } from 'preact';
import { InputError } from '../base/errors';
import { parseModel } from '../model/file/read';
import type { Why } from '../present/libraries/protocol';
import { isReference } from '../present/libraries/source';
import type { HostApi, ViewApi } from '../present/protocol';
import type { Visible } from '../present/visible';
import { startDrawing } from './canvas/startDrawing';
import { channelToHost } from './hostChannel';
import { LibraryView } from './library/LibraryView';
import { WhyPanel } from './library/WhyPanel';
import { Memory, type Remembered } from './memory';
import { rasterize } from './rasterize';
import { Unreadable } from './shell/Unreadable';
import { View, type Loaded, type ViewProps } from './shell/View';
import './styles.css';

type Shown = Pick<ViewProps, 'highlight' | 'training' | 'notice' | 'analysis'> & {
  /** Text stands for a model that the view shows a tree at a time. */
  document?: Loaded | InputError | string;
  why?: Why;
  opened?: number;
};

function load(text: string): Loaded {
  const model = parseModel(text);
  return { model, tree: model.trees[0] };
}

function documentOf(text: string): Loaded | string {
  const loaded = isReference(text) ? undefined : load(text);
  return loaded && !loaded.model.origin && !loaded.model.combine ? loaded : text;
}

async function start(root: HTMLElement): Promise<void> {
  const vscode = acquireVsCodeApi<Remembered>();
  const memory = new Memory(vscode);
  const draw = await startDrawing();
  let shown: Shown = { highlight: [], training: null, opened: vscode.getState()?.opened };
  let visible: readonly number[] = [];

  const show = (changes: Partial<Shown>): void => {
    shown = { ...shown, ...changes };
    const { document, why, opened, ...rest } = shown;
    if (document === undefined) return;
    if (document instanceof InputError)
      return render(<Unreadable message={document.message} host={host} />, root);
    const shared = { ...rest, host, draw, memory, onVisible: (nodes: Visible) => (visible = nodes) };
    render(
      <div class="l-root">
        {typeof document === 'string' ? (
          <LibraryView {...{ ...shared, why, opened }} text={document} onOpen={open} />
        ) : (
          <View {...shared} document={document} />
        )}
        {why && <WhyPanel why={why} onTree={open} onClose={() => host.closeWhy()} />}
      </div>,
      root,
    );
  };
  const open = (opened: number | undefined): void => {
    memory.keep({ opened });
    show({ opened });
  };
  const view: ViewApi = {
    memory: () => vscode.getState() ?? {},
    recall: (remembered) => memory.keep(remembered),
    showModel(text) {
      try {
        show({ document: documentOf(text), why: undefined, notice: undefined, analysis: undefined });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        show({ document: error });
      }
    },
    tell: (text) => show({ notice: { text, hide: () => show({ notice: undefined }) } }),
    showAnalysis: (analysis) => show({ analysis: analysis ?? undefined }),
    showWhy: (why) => show({ why: why ?? undefined, opened: why?.step?.tree ?? shown.opened }),
    openedTree: () => shown.opened,
    highlight: (highlight) => show({ highlight }),
    showTraining: (frame) => show({ training: frame && { ...frame, ...load(frame.modelText) } }),
    visibleNodes: () => [...visible],
    rasterize,
  };
  const host = createBirpc<HostApi, ViewApi>(view, channelToHost(vscode)) as unknown as HostApi;
  host.ready();
}

void start(document.getElementById('root') as HTMLElement);
