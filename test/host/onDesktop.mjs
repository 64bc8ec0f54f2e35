import { runTests } from '@vscode/test-electron';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from '../../scripts/shell.mjs';

const scratch = realpathSync.native(mkdtempSync(path.join(os.tmpdir(), 'dtree-')));
const folder = path.join(scratch, 'workspace');
mkdirSync(folder);
try {
  await runTests({
    version: process.env.DTREE_VSCODE ?? '1.100.3',
    extensionDevelopmentPath: root,
    extensionTestsPath: path.join(root, 'test/host/suite.cjs'),
    // The profile holds a socket, whose path macOS limits to 103 characters.
    launchArgs: [folder, '--disable-extensions', `--user-data-dir=${path.join(scratch, 'data')}`],
  });
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
