import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads the view's page, which can run only our script and reach nothing outside the extension. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const url = (path: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, path)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    // Mermaid styles its SVG inline.
    `style-src ${webview.cspSource} 'unsafe-inline'`,
    // A PNG is drawn from the SVG as an image.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  webview.options = {
    enableScripts: true,
    localResourceRoots: [vscode.Uri.joinPath(extensionUri, 'dist')],
  };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Decision tree</title>
    <link rel="stylesheet" href="${url('dist/webview.css')}">
  </head>
  <body>
    <div id="root"></div>
    <script nonce="${nonce}" src="${url('dist/mermaid.js')}"></script>
    <script nonce="${nonce}" src="${url('dist/webview.js')}"></script>
  </body>
</html>`;
}
