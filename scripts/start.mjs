import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { cache, CodeServer } from './codeServer.mjs';
import { findEditor } from './editors.mjs';
import { requirePackages } from './requirements.mjs';
import { root, run, vsix } from './shell.mjs';

// The browser keeps unsaved trees and remembered options by address, so the port must not change.
const PORT = process.env.DTREE_PORT ?? 8733;

requirePackages();
// A copy, so that saved trees stay out of the repository. Files changed in an earlier run are kept.
const samples = path.join(root, '.samples');
cpSync(path.join(root, 'media/samples'), samples, { recursive: true, force: false });

const editor = findEditor();
if (editor?.isRemote) {
  run('npm', ['run', 'package']);
  run(editor.program, ['--install-extension', vsix, '--force']);
  run(editor.program, ['--new-window', samples]);
  console.log(
    'A remote window cannot load an extension from a folder, so it is installed, until you uninstall it.',
  );
} else if (editor) {
  run('npm', ['run', 'build']);
  run(editor.program, ['--new-window', `--extensionDevelopmentPath=${root}`, samples]);
} else {
  run('npm', ['run', 'package']);
  const password = randomBytes(12).toString('base64url');
  // code-server saves by itself unless told not to, and desktop VS Code does not.
  const settings = { 'files.autoSave': 'off', 'workbench.startupEditor': 'none' };
  const server = new CodeServer(path.join(cache, 'profile'), settings, { PASSWORD: password });
  server.installExtension(vsix);
  const flags = ['--auth', 'password', '--disable-workspace-trust', samples];
  const address = await server.start(flags, PORT).catch((error) => {
    if (!error.message.includes('EADDRINUSE')) throw error;
    console.log(
      `\nPort ${PORT} is taken, perhaps by another \`npm start\`, so this one serves on a spare port.`,
    );
    console.log('Save your trees before you stop it. DTREE_PORT picks a port that lasts.');
    return server.start(flags);
  });
  console.log(`\nOpen ${address}\nPassword: ${password}\n`);
  console.log('Right-click a CSV and choose "Train decision tree". Ctrl+C stops the server.');
}
