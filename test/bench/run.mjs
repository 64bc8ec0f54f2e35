// npm run bench -- [FOLDER] [--only PART,...] [--seed N] [--algorithm NAME]. See docs/speed.md and docs/quality.md.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { analyses } from './analyses.mjs';
import { editor, largeTree } from './editor.mjs';
import { quality } from './quality.mjs';
import { SPEED_PARTS } from './speed.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, seed: { type: 'string' }, algorithm: { type: 'string' } },
});
const parts = {
  quality: (folder) => quality(folder, { seed: values.seed, algorithm: values.algorithm }),
  ...SPEED_PARTS,
  analyses,
  editor,
  largeTree,
};

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of values.only?.split(',') ?? Object.keys(parts)) {
  if (!Object.hasOwn(parts, name))
    throw new Error(`There is no part "${name}". Choose from ${Object.keys(parts).join(', ')}.`);
  console.log(`\n${name}`);
  await parts[name](positionals[0]);
}
