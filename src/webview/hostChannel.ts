import type { ChannelOptions } from 'birpc';
import type { WebviewApi } from 'vscode-webview';
import type { Message } from '../present/protocol';

/** The view's end of the line to the extension. Messages arrive in order. */
export function channelToHost(vscode: WebviewApi<unknown>): ChannelOptions & { timeout: number } {
  let last = Promise.resolve();
  return {
    post: (message) => vscode.postMessage(message),
    on: (receive) =>
      window.addEventListener('message', ({ data }: MessageEvent<Message>) => {
        last = last.then(async () => void receive(await unpack(data))).catch(reportError);
      }),
    timeout: -1,
  };
}

async function unpack(message: Message): Promise<Message> {
  return message.a ? { ...message, a: await Promise.all(message.a.map(inflateIfBytes)) } : message;
}

function inflateIfBytes(argument: unknown): unknown {
  if (!(argument instanceof Uint8Array)) return argument;
  const bytes = new Blob([argument as Uint8Array<ArrayBuffer>]).stream();
  return new Response(bytes.pipeThrough(new DecompressionStream('deflate'))).text();
}
