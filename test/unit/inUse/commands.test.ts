import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { csvOf, customers } from './data';

const folder = mkdtempSync(join(tmpdir(), 'dtree-'));

function dtree(args: string) {
  return spawnSync(process.execPath, [resolve('dist/cli.js'), ...args.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });
}

const json = (args: string) => JSON.parse(dtree(`${args} --json`).stdout);
const share = expect.toSatisfy((value) => value >= 0 && value <= 1);

beforeAll(() => {
  const files = {
    old: customers(1, 1500),
    same: customers(2, 1500, (row) => ({ ...row, guess: row.region === 'east' ? 'no' : row.left })),
    later: customers(3, 1500, (row) => ({ ...row, tenure: row.tenure + 20 })),
  };
  for (const [name, rows] of Object.entries(files))
    writeFileSync(join(folder, `${name}.csv`), csvOf(rows).source.text);
  for (const name of ['old', 'later'])
    dtree(`train ${name}.csv --target left --max-leaves 3 --out ${name}.dtree.json`);
});
afterAll(() => rmSync(folder, { recursive: true }));

it('errors lists the slices, and saves a tree that other commands read', () => {
  expect(json('errors same.csv --actual left --predicted guess --out errors.dtree.json')).toMatchObject({
    rate: share,
    slices: expect.arrayContaining([
      expect.objectContaining({ columns: expect.arrayContaining(['region']), rate: share, share }),
    ]),
  });
  expect(dtree('export errors.dtree.json --format rules').stdout).toContain('region is east');
  expect(dtree('errors same.csv --actual left')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--predicted'),
  });
});

it('drift exits with 3 only when asked to check a file that has drifted', () => {
  const statuses = ['same.csv --check', 'later.csv --check', 'later.csv'].map(
    (args) => dtree(`drift old.dtree.json ${args}`).status,
  );
  expect(statuses).toEqual([0, 3, 0]);
  expect(json('drift old.dtree.json later.csv')).toMatchObject({
    drifted: true,
    columns: expect.arrayContaining([
      expect.objectContaining({ name: 'tenure', drifted: true, psi: expect.any(Number) }),
    ]),
    segments: ['S1', 'S2', 'S3'].map((segment) => ({ segment, before: share, after: share })),
  });
});

it('diff says what moved, as a list and as JSON', () => {
  expect(dtree('diff old.dtree.json later.dtree.json').stdout).toMatch(
    /^- The cut on tenure moved from 23.5 to 43.5\n {2}Where plan is monthly/m,
  );
  expect(json('diff old.dtree.json later.dtree.json --data same.csv')).toMatchObject({
    same: false,
    changes: expect.arrayContaining([
      expect.objectContaining({
        path: [expect.any(Number)],
        before: 'tenure ≤ 23.5 | tenure > 23.5',
        after: 'tenure ≤ 43.5 | tenure > 43.5',
      }),
    ]),
    changedRows: customers(2, 1500).filter(
      ({ plan, tenure }) => plan === 'monthly' && tenure > 23.5 && tenure < 43.5,
    ).length,
  });
  expect(json('diff old.dtree.json old.dtree.json')).toMatchObject({
    same: true,
    changes: [],
    changedRows: null,
  });
});

it('stability and importance find the training file from the model', () => {
  expect(json('stability old.dtree.json').splits).toMatchObject([
    { path: [], column: 'plan', share: 1 },
    { column: 'tenure', share: 1 },
  ]);
  expect(dtree('importance old.dtree.json').stdout).toMatch(/relies on (plan and tenure|tenure and plan)\./);
});
