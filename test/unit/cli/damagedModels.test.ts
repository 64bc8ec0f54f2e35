import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { train } from '../../../src/tasks/train';
import { csv, times } from '../csv/helpers';
import { fixture, modelOf } from '../libraries/fixtures';

const folder = mkdtempSync(join(tmpdir(), 'dtree-damaged-'));
const at = (name) => join(folder, name);
/** For a longer hunt: DTREE_MUTANTS="FIRST COUNT". */
const SEEDS = (process.env.DTREE_MUTANTS ?? '0 24').split(' ');

const MIXED = [
  'when,size,kind,band,at,amount,y',
  ...times(60, (row) => {
    const [day, size] = [1 + ((row * 7) % 28), (row * 13) % 17];
    const kind = ['red', 'Red', 'blue', 'green', ''][row % 5];
    const band = ['10-19', '20-29', '30-39'][row % 3];
    const y = day < 10 ? 'a' : kind === 'blue' || (band === '10-19' && size > 5) ? 'b' : row % 4 ? 'c' : 'a';
    return [
      `2024-03-${day}`,
      row % 9 ? size : '',
      kind,
      band,
      `${row % 24}:30`,
      `$${day * 3 + size}`,
      y,
    ].join(',');
  }),
].join('\n');

const OPTIONS = {
  cart: { ignore: ['amount'], cost: ['a=3'], maxDepth: 4, prune: 'none' },
  c45: { algorithm: 'c45', testFraction: 0.3 },
  mean: { target: 'amount', ignore: ['y'] },
};

beforeAll(async () => {
  const entryPoints = { mutants: 'test/unit/cli/mutants.ts', helper: 'src/tasks/threads/helper.ts' };
  buildSync({ entryPoints, bundle: true, platform: 'node', outdir: at('dist') });
  for (const name of ['mermaid.js', 'report.js', 'report.css'])
    copyFileSync(`dist/${name}`, at(`dist/${name}`));
  writeFileSync(at('mixed.csv'), MIXED);
  for (const [name, options] of Object.entries(OPTIONS)) {
    const { model } = await train(csv(MIXED), options, { dataPath: 'mixed.csv', threads: 1 });
    writeFileSync(at(`mixed-${name}.dtree.json`), serializeModel(model));
  }
  copyFileSync('test/data/models/1/penguins.csv', at('penguins.csv'));
  for (const name of ['cart', 'regression'])
    copyFileSync(`test/data/models/1/${name}.dtree.json`, at(`penguins-${name}.dtree.json`));
  const boosted = fixture('newest/hist-categories.zlib.joblib');
  writeFileSync(at('boosted.csv'), boosted.csv);
  writeFileSync(at('boosted.dtree.json'), serializeModel(await modelOf(boosted)));
  writeFileSync(at('faults.txt'), '');
});
afterAll(() => rmSync(folder, { recursive: true }));

it.each([1e17, -1e17, '"soon"', '"+275760-09-13T00:00:00Z"'])('refuses a date cut of %s', (cut) => {
  const text = readFileSync(at('mixed-mean.dtree.json'), 'utf8').replace(/("when","upTo":)[^,]*/, `$1${cut}`);
  expect(() => parseModel(text)).toThrow(/damaged: node \d+ has a cut that is no date/);
});

it('gives a result or a message, in every command, for a model with a few fields changed', () => {
  const { status } = spawnSync(process.execPath, ['dist/mutants.js', ...SEEDS], {
    cwd: folder,
    stdio: 'ignore',
  });
  expect(readFileSync(at('faults.txt'), 'utf8')).toBe('');
  expect(status, readFileSync(at('now.txt'), 'utf8')).toBe(0);
  expect(+readFileSync(at('opened.txt'), 'utf8')).toBeGreaterThan(+SEEDS[1] / 4);
}, 900_000);
