import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { cache, CodeServer } from './codeServer.mjs';
import { requirePackages } from './requirements.mjs';
import { findProgram, root, run, vsix } from './shell.mjs';

requirePackages();
// A copy, so that saved trees stay out of the repository. Files changed in an earlier run are kept.
const samples = path.join(root, '.samples');
cpSync(path.join(root, 'media/samples'), samples, { recursive: true, force: false });

if (findProgram('code')) {
  run('npm', ['run', 'build']);
  run('code', ['--new-window', `--extensionDevelopmentPath=${root}`, samples]);
} else {
  run('npm', ['run', 'package']);
  const password = randomBytes(12).toString('base64url');
  // code-server saves by itself unless told not to, and desktop VS Code does not.
  const settings = { 'files.autoSave': 'off', 'workbench.startupEditor': 'none' };
  const server = new CodeServer(path.join(cache, 'profile'), settings, { PASSWORD: password });
  server.installExtension(vsix);
  const address = await server.start(['--auth', 'password', '--disable-workspace-trust', samples]);
  console.log(`\nOpen ${address}\nPassword: ${password}\n`);
  console.log('Right-click a CSV and choose "Train decision tree". Ctrl+C stops the server.');
}
