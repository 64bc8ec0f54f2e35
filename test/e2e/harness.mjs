import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { launchBrowser } from '../../scripts/browser.mjs';
import { CodeServer, makeWhole } from '../../scripts/codeServer.mjs';
import { root, vsix } from '../../scripts/shell.mjs';
import { Workbench } from './workbench.mjs';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  // A webview takes the focus some time after it shows, which would close a Quick Pick opened since.
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.reduceMotion': 'on',
  'workbench.colorTheme': 'Default Light Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'npm.autoDetect': 'off',
  'task.autoDetect': 'off',
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
};

/** The path of a file in test/data. */
export const testData = (name) => path.join(root, 'test/data', name);

/** A folder of extensions with the packaged one in it. Installing is slow, so each package is installed once. */
function installedExtensions() {
  const profile = path.join(root, '.vscode-test', `installed-${statSync(vsix).mtimeMs}`);
  if (!existsSync(profile)) makeWhole(profile, (draft) => new CodeServer(draft, {}).installExtension(vsix));
  return path.join(profile, 'extensions');
}

/**
 * Starts a real VS Code and a browser, with a new workspace folder and a blank page.
 * `copy` lists files to put in the folder, and `files` gives more by name and content.
 */
export async function launch({
  copy = [],
  files = {},
  settings,
  install = true,
  trusted = true,
  size,
  scale,
  env,
}) {
  const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'dtree-')));
  const folder = path.join(scratch, 'workspace');
  mkdirSync(folder);
  for (const file of copy) cpSync(file, path.join(folder, path.basename(file)));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  const server = new CodeServer(path.join(scratch, 'profile'), { ...SETTINGS, ...settings }, env);
  if (install) cpSync(installedExtensions(), path.join(scratch, 'profile/extensions'), { recursive: true });
  const [address, browser] = await Promise.all([
    server.start(['--auth', 'none', ...(trusted ? ['--disable-workspace-trust'] : [])]),
    launchBrowser(),
  ]);
  const page = await browser.newPage({
    viewport: size ?? { width: 1400, height: 900 },
    deviceScaleFactor: scale,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(60_000);
  const close = async () => {
    await browser.close();
    await server.stop();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  };
  return new Workbench({ page, address, folder, close });
}

/** A VS Code window on a new workspace, with the packaged extension installed. Close it when done. */
export async function openVsCode(options = {}) {
  const vscode = await launch(options);
  await vscode.load(options.query?.(vscode.folder) ?? { folder: vscode.folder });
  await vscode.ready();
  return vscode;
}
