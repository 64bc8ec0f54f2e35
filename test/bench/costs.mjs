// The cost on unseen rows, averaged over seeds: node test/bench/costs.mjs FILE TARGET CLASS=N [SEEDS]
import { execFileSync } from 'node:child_process';

const [file, target, cost, seeds = 20] = process.argv.slice(2);
const totals = Array.from({ length: Number(seeds) }, (_, seed) => {
  const flags = ['--target', target, '--cost', cost, '--seed', String(seed), '--json'];
  const output = execFileSync(process.execPath, ['dist/cli.js', 'train', file, ...flags], { stdio: 'pipe' });
  const { score } = JSON.parse(output);
  return score.cost * score.rows;
});
console.log(totals.map(Math.round).join(' '));
console.log(`Mean: ${(totals.reduce((sum, total) => sum + total) / totals.length).toFixed(1)}`);
