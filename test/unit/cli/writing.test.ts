import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { isSameFile } from '../../../src/tasks/writeWhole';

const folder = mkdtempSync(join(tmpdir(), 'dtree-writing-'));
const DATA = readFileSync('test/data/textbook/iris-train.csv', 'utf8');
const NOBODY = 65534;
const at = (name) => join(folder, name);

function shell(command, options = {}) {
  const script = `dtree() { "$0" dist/cli.js "$@"; }; ${command}`;
  return spawnSync('sh', ['-c', script, process.execPath], { cwd: folder, encoding: 'utf8', ...options });
}

function failure(status, message) {
  return { status, stderr: expect.stringMatching(new RegExp(`^error: .*${message}.*\n$`)) };
}

beforeAll(() => {
  const entryPoints = { cli: 'src/cli/main.ts', helper: 'src/tasks/threads/helper.ts' };
  buildSync({ entryPoints, bundle: true, platform: 'node', outdir: at('dist') });
  writeFileSync(at('iris.csv'), DATA);
  writeFileSync(at('empty.csv'), '');
  shell('dtree train iris.csv --out tree.json');
});
afterAll(() => rmSync(folder, { recursive: true }));

describe.skipIf(process.platform === 'win32')('in a shell', () => {
  it.each([
    'export tree.json --format python > cut.txt',
    'predict tree.json iris.csv > cut.txt',
    'train --help > cut.txt',
    'export tree.json --format python --out cut.py',
  ])('%s fails when the file cannot grow', (command) => {
    expect(shell(`ulimit -f 1; dtree ${command}`)).toMatchObject(failure(1, 'Cannot write .*largest size'));
    expect(readdirSync(folder).filter((name) => /cut\.py|\.tmp$/.test(name))).toEqual([]);
  });

  it.skipIf(!existsSync('/dev/full'))('fails when the disk is full', () => {
    expect(shell('dtree export tree.json --format rules > /dev/full')).toMatchObject(
      failure(1, 'disk is full'),
    );
  });

  it("adds to a file where the shell's redirection points", () => {
    shell('{ echo before; dtree --version; echo after; } > all.txt');
    expect(readFileSync(at('all.txt'), 'utf8')).toMatch(/^before\n[\d.]+\nafter\n$/);
  });

  it.each([
    'dtree train - --out iris.csv --force < iris.csv',
    'cat iris.csv | dtree predict tree.json - --out iris.csv --force',
    'dtree predict tree.json iris.csv >> iris.csv',
  ])('%s leaves its input alone', (command) => {
    expect(shell(command)).toMatchObject(failure(2, 'is the input file'));
    expect(readFileSync(at('iris.csv'), 'utf8')).toBe(DATA);
  });

  it('never replaces a read-only file, nor unasked a link that leads nowhere', () => {
    writeFileSync(at('kept.json'), 'kept', { mode: 0o444 });
    expect(shell('dtree train iris.csv --out kept.json --force')).toMatchObject(failure(1, 'read-only'));
    expect(readFileSync(at('kept.json'), 'utf8')).toBe('kept');
    symlinkSync('nowhere', at('link.json'));
    expect(shell('dtree train iris.csv --out link.json')).toMatchObject(failure(2, '--force'));
  });

  // Reading the empty file would fail with another message.
  it.each([
    ['dist', 'it is a folder'],
    ['new/', 'it is a folder'],
    ['iris.csv/tree.json', 'not a folder'],
    ['long'.repeat(70), 'too long'],
  ])('reports --out %s before reading', (out, cause) => {
    expect(shell(`dtree train empty.csv --out ${out}`)).toMatchObject(failure(1, `Cannot write .*${cause}`));
  });

  it('reports a folder without the right to write before reading', ({ skip }) => {
    mkdirSync(at('locked'), { mode: 0o555 });
    chmodSync(folder, 0o755);
    const user = process.getuid() === 0 ? { uid: NOBODY } : {};
    if (shell('"$0" --version', user).status !== 0) skip('Only root can run this Node.');
    expect(shell('dtree train empty.csv --out locked/tree.json', user)).toMatchObject(failure(1, 'denied'));
  });
});

it('tells files apart on a drive that gives them all one inode', () => {
  const onDrive = (name) => Object.assign(statSync(at(name), { bigint: true }), { ino: 0n });
  expect(isSameFile(onDrive('iris.csv'), onDrive('empty.csv'))).toBe(false);
  expect(isSameFile(onDrive('iris.csv'), onDrive('iris.csv'))).toBe(true);
});
