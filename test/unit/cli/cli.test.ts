import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'dtree-'));
const PLAIN = ['--prune', 'none', '--score', 'none'];

function dtree(args: string | string[], input?: string) {
  const words = typeof args === 'string' ? args.split(' ') : args;
  return spawnSync(process.execPath, ['dist/cli.js', ...words], { cwd: folder, encoding: 'utf8', input });
}

beforeAll(() => {
  const entryPoints = { cli: 'src/cli/main.ts', helper: 'src/tasks/threads/helper.ts' };
  buildSync({ entryPoints, bundle: true, platform: 'node', outdir: join(folder, 'dist') });
  for (const name of ['heart', 'iris-train', 'iris-test']) {
    copyFileSync(`test/data/textbook/${name}.csv`, join(folder, `${name}.csv`));
  }
  mkdirSync(join(folder, 'models'));
  dtree([
    'train',
    'iris-train.csv',
    '--criterion',
    'entropy',
    '--max-depth',
    '3',
    '--out',
    'models/iris.json',
    ...PLAIN,
  ]);
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('train', () => {
  it('prints a readable tree', () => {
    const { stdout, status } = dtree('train heart.csv');
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^HeartDisease\n├─ Angina is Yes\n│ {2}├─ Age ≤ 41 → No \(1 of 1 row, 100%, interval 20.7% to 100%\)/,
    );
    expect(stdout).toContain('7 rows · 3 leaves');
  });

  it("prints the textbook's figures as JSON", () => {
    const json = JSON.parse(
      dtree(['train', 'heart.csv', '--json', '--ignore', 'Sex', '--threads', '1', ...PLAIN]).stdout,
    );
    expect(json).toMatchObject({
      rows: 7,
      target: 'HeartDisease',
      task: 'classification',
      leaves: 3,
      score: null,
      warnings: [],
    });
    expect(json.columns[0]).toMatchObject({
      name: 'Sex',
      type: 'category',
      used: false,
      reason: expect.any(String),
    });
    expect(json.nodes.slice(0, 2)).toMatchObject([
      { depth: 0, samples: 7, feature: 'Angina', gain: expect.closeTo(0.276, 3), prediction: 'No' },
      { depth: 1, samples: 4, impurity: 0.375, feature: 'Age', threshold: 41 },
    ]);
    expect(Object.keys(json.nodes[2])).not.toEqual(expect.arrayContaining(['gain']));
    expect(Object.keys(json.timings)).toEqual(['readMs', 'fitMs']);
  });

  it('reads standard input, repeats options, and keeps warnings and control characters off standard output', () => {
    const { stdout, stderr } = dtree(
      'train - --no-header --missing -9 --missing x',
      '1,p\n-9,x\n2,q\u001B[2J\n3,q\u001B[2J\n',
    );
    expect(stdout).toContain('Column 1 > 1.5 → q\\u001b[2J');
    expect(stderr).toMatch(/^warning: Skipped 1 row .*line 2/);
  });

  it("saves the data's path from the model's folder", () => {
    expect(JSON.parse(readFileSync(join(folder, 'models/iris.json'), 'utf8')).training.data.path).toBe(
      '../iris-train.csv',
    );
  });

  it('replaces a file only with --force, and its input never', () => {
    writeFileSync(join(folder, 'old.json'), 'old');
    expect(dtree('train heart.csv --out old.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--force'),
    });
    expect(readFileSync(join(folder, 'old.json'), 'utf8')).toBe('old');
    expect(dtree('train heart.csv --out old.json --force').status).toBe(0);
    expect(readFileSync(join(folder, 'old.json'), 'utf8')).toContain('formatVersion');
    expect(dtree('train heart.csv --out ./heart.csv --force').status).toBe(2);
    expect(dtree('predict old.json heart.csv --out old.json --force').status).toBe(2);
  });
});

it('predicts as CSV and as JSON', () => {
  const input = 'petal_length,petal_width\n1.4,0.2\n';
  expect(dtree('predict models/iris.json -', input).stdout).toBe(
    'petal_length,petal_width,prediction,confidence\n1.4,0.2,setosa,1\n',
  );
  expect(JSON.parse(dtree('predict models/iris.json - --json', input).stdout)).toEqual([
    {
      prediction: 'setosa',
      probabilities: { setosa: 1, versicolor: 0, virginica: 0 },
      rule: 'petal_length ≤ 2.45',
      segment: 'S1',
      notes: [],
    },
  ]);
});

it.skipIf(process.platform === 'win32')('stops quietly when its reader leaves', () => {
  writeFileSync(join(folder, 'long.csv'), `petal_length,petal_width\n${'1.4,0.2\n'.repeat(100_000)}`);
  const command = `("$0" dist/cli.js predict models/iris.json long.csv; echo "status $?" >&2) | head -n 1`;
  const { stderr } = spawnSync('sh', ['-c', command, process.execPath], { cwd: folder, encoding: 'utf8' });
  expect(stderr.replace(/^warning: .*\n/gm, '')).toBe('status 0\n');
});

it('evaluates', () => {
  const json = JSON.parse(dtree('evaluate models/iris.json iris-test.csv --json').stdout);
  expect(json).toMatchObject({ rows: 45, metric: 'accuracy', value: 44 / 45 });
  expect(dtree('evaluate models/iris.json iris-test.csv').stdout).toMatch(
    /accuracy 97\.8%[^]*setosa +19 +100%/,
  );
});

it('saves an evaluation when asked, and says which rows the tree learned from', () => {
  dtree('train iris-train.csv --out models/kept.dtree.json');
  const before = readFileSync(join(folder, 'models/kept.dtree.json'), 'utf8');
  const own = dtree('evaluate models/kept.dtree.json iris-train.csv --json');
  expect([JSON.parse(own.stdout).learned, own.stderr]).toEqual([
    105,
    expect.stringContaining('learned from'),
  ]);
  expect(readFileSync(join(folder, 'models/kept.dtree.json'), 'utf8')).toBe(before);
  expect(dtree('evaluate models/kept.dtree.json iris-test.csv --save').stderr).toBe('');
  expect(dtree('export models/kept.dtree.json --format dot').stdout).toMatch(/iris-test\.csv: accuracy \d/);
});

it('exports', () => {
  expect(dtree('export models/iris.json --format sql --with segment,probabilities').stdout).toMatch(
    /AS prediction,[^]*AS segment,[^]*AS "probability of setosa"/,
  );
  expect(dtree('export models/iris.json --format sql --dialect spark').stdout).toContain('`petal_length`');
  expect(dtree('export models/iris.json --format svg --depth 1')).toMatchObject({
    stdout: expect.stringContaining('<svg'),
    stderr: expect.stringMatching(/^note: /),
  });
});

it.each([
  ['train absent.csv', 1, /absent.csv: there is no such file/],
  ['train models', 1, /it is a folder/],
  ['train heart.csv --out absent/tree.json', 1, /Cannot write/],
  ['predict heart.csv heart.csv', 1, /not a decision tree/],
  ['predict models/iris.json heart.csv', 1, /lacks the columns "petal_length"/],
  ['train heart.csv --target nope', 2, /no column "nope"/],
  ['train heart.csv --max-depth deep', 2, /must be a number/],
  ['train heart.csv --max-depth -1', 2, /whole number from 0/],
  ['train heart.csv --algorithm forest', 2, /cart, c45, id3/],
  ['train heart.csv --threads 0', 2, /from 1/],
  ['export models/iris.json', 2, /--format/],
  ['grow', 2, /unknown command/],
])('%s exits with %d and one message', (args, status, message) => {
  const result = dtree(args);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/\n +at /);
});
