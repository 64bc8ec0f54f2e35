import { promisify } from 'node:util';
import { constants, deflate } from 'node:zlib';
import type { ChannelOptions } from 'birpc';
import type * as vscode from 'vscode';
import type { Message } from '../../present/protocol';
import { messageOf } from '../messages';

/** VS Code copies a message several times, on the extension host's thread, and may send it over a network. */
const LONGEST_PLAIN_TEXT = 100_000;

/**
 * The extension's end of the line to a view. Messages leave in order, until the view is closed.
 * `first`, the text that the view will ask for, is packed while its page loads.
 */
export function channelTo(panel: vscode.WebviewPanel, first: string): ChannelOptions & { timeout: number } {
  const { webview } = panel;
  let isOpen = true;
  let last: Promise<unknown> = Promise.resolve();
  let early: { text: string; packed: unknown } | undefined = { text: first, packed: deflateIfLong(first) };
  const packArgument = (argument: unknown): unknown => {
    if (typeof argument !== 'string') return argument;
    const packed = early?.text === argument ? early.packed : deflateIfLong(argument);
    early = undefined;
    return packed;
  };
  panel.onDidDispose(() => (isOpen = false));
  return {
    post(message: Message) {
      const sent = last.then(async () => {
        const packed = await pack(message, packArgument);
        if (isOpen) void webview.postMessage(packed);
      });
      last = Promise.allSettled([sent]);
      return sent;
    },
    on: (listener) => webview.onDidReceiveMessage(listener),
    timeout: -1,
  };
}

async function pack(
  { a, e, ...rest }: Message,
  packArgument: (argument: unknown) => unknown,
): Promise<Message> {
  return {
    ...rest,
    a: a && (await Promise.all(a.map(packArgument))),
    // An Error would arrive as an empty object.
    e: e && { message: messageOf(e) },
  };
}

function deflateIfLong(text: string): string | Promise<Uint8Array> {
  if (text.length <= LONGEST_PLAIN_TEXT) return text;
  // VS Code passes a Uint8Array on as bytes, but would write a Buffer as JSON.
  return promisify(deflate)(text, { level: constants.Z_BEST_SPEED, chunkSize: 2 ** 20 }).then(
    (bytes) => new Uint8Array(bytes),
  );
}
