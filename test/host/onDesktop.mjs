import { runTests } from '@vscode/test-electron';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from '../../scripts/shell.mjs';

const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'dtree-')));
try {
  await runTests({
    extensionDevelopmentPath: root,
    extensionTestsPath: path.join(root, 'test/host/suite.cjs'),
    launchArgs: [folder, '--disable-extensions'],
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
