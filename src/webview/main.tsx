/// <reference types="vscode-webview" />
import { createBirpc } from 'birpc';
import { render } from 'preact';
import { InputError } from '../base/errors';
import { parseModel } from '../model/file/read';
import type { HostApi, ViewApi } from '../present/protocol';
import { startDrawing } from './canvas/startDrawing';
import { channelToHost } from './hostChannel';
import { Memory, type Remembered } from './memory';
import { rasterize } from './rasterize';
import { Unreadable } from './shell/Unreadable';
import { View, type Loaded, type ViewProps } from './shell/View';
import './styles.css';

type Shown = Pick<ViewProps, 'highlight' | 'training' | 'notice' | 'analysis'> & {
  document?: Loaded | InputError;
};

function load(text: string): Loaded {
  const model = parseModel(text);
  return { model, tree: model.trees[0] };
}

async function start(root: HTMLElement): Promise<void> {
  const vscode = acquireVsCodeApi<Remembered>();
  const memory = new Memory(vscode);
  const draw = await startDrawing();
  let shown: Shown = { highlight: [], training: null };
  let visible: readonly number[] = [];

  const show = (changes: Partial<Shown>): void => {
    shown = { ...shown, ...changes };
    const { document, ...rest } = shown;
    if (document instanceof InputError) render(<Unreadable message={document.message} host={host} />, root);
    else if (document) {
      render(
        <View {...{ ...rest, document, host, draw, memory }} onVisible={(nodes) => (visible = nodes)} />,
        root,
      );
    }
  };
  const view: ViewApi = {
    memory: () => vscode.getState() ?? {},
    recall: (remembered) => memory.keep(remembered),
    showModel(text) {
      try {
        show({ document: load(text), notice: undefined, analysis: undefined });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        show({ document: error });
      }
    },
    tell: (text) => show({ notice: { text, hide: () => show({ notice: undefined }) } }),
    showAnalysis: (analysis) => show({ analysis: analysis ?? undefined }),
    highlight: (highlight) => show({ highlight }),
    showTraining: (frame) => show({ training: frame && { ...frame, ...load(frame.modelText) } }),
    visibleNodes: () => [...visible],
    rasterize,
  };
  const host = createBirpc<HostApi, ViewApi>(view, channelToHost(vscode)) as unknown as HostApi;
  host.ready();
}

void start(document.getElementById('root') as HTMLElement);
