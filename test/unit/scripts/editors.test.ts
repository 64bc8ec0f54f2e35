import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findEditor } from '../../../scripts/editors.mjs';

const inWindow = { VSCODE_IPC_HOOK_CLI: 'window' };

test.each([
  [[], {}, undefined],
  [['bin/cursor', 'bin/code'], {}, 'bin/code'],
  [['bin/cursor', 'bin/code'], { DTREE_EDITOR: 'cursor' }, 'bin/cursor'],
  [['bin/codium'], {}, 'bin/codium'],
  [['bin/code-insiders'], {}, 'bin/code-insiders'],
  [['bin/code-server'], {}, undefined],
  [['bin/code', 'remote-cli/cursor'], inWindow, 'remote-cli/cursor'],
  [['remote-cli/code-server'], inWindow, 'remote-cli/code-server'],
  [['remote-cli/code'], {}, undefined],
])('among %j, with %j, npm start opens %s', (programs, env, expected) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'dtree-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (name) => path.join(folder, name) + (process.platform === 'win32' ? '.cmd' : '');
  const folders = ['bin', 'remote-cli'].map((name) => path.join(folder, name));
  for (const each of folders) mkdirSync(each);
  for (const program of programs) writeFileSync(at(program), '');
  expect(findEditor({ ...env, PATH: folders.join(path.delimiter) })).toEqual(
    expected && { program: at(expected), isRemote: expected.startsWith('remote') },
  );
});
