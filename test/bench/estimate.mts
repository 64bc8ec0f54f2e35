// npx tsx test/bench/estimate.mts FOLDER SET... Checks an edited tree's estimate. See docs/scores.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { seededRandom } from '../../src/base/random';
import { NOISE, noiseCsv, SCRIPTS, tryScripts } from '../unit/assess/edits';

const SEEDS = 20;
const [folder, ...names] = process.argv.slice(2);

async function report(title, trial) {
  const results = [];
  for (let seed = 0; seed < SEEDS; seed++) results.push(...(await trial(seed, seededRandom(seed + 1))));
  console.log(`${title}: ${results.filter(({ agrees }) => agrees).length} of ${results.length} agree`);
  for (const script of Object.keys(SCRIPTS)) {
    const own = results.filter((result) => result.script === script);
    const mean = (figure) => (own.reduce((sum, result) => sum + result[figure].value, 0) / SEEDS).toFixed(3);
    const agreed = own.filter(({ agrees }) => agrees).length;
    console.log(
      `  ${script.padEnd(24)} estimate ${mean('estimate')}  test ${mean('truth')}  ${agreed} of ${SEEDS}`,
    );
  }
}

for (const [name, target] of Object.entries(NOISE)) {
  await report(`Random ${name}`, (seed, random) =>
    tryScripts(noiseCsv(600, random, target), noiseCsv(600, random, target), { seed }, random),
  );
}
const sets = folder ? JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8')) : [];
for (const { name, file, target, task, ignore } of sets.filter((set) => names.includes(set.name))) {
  const [header, ...rows] = Papa.parse(readFileSync(join(folder, file), 'utf8'), {
    skipEmptyLines: true,
  }).data;
  await report(name, (seed, random) => {
    const isTest = rows.map(() => random() < 1 / 3);
    const [training, test] = [false, true].map((side) =>
      Papa.unparse([header, ...rows.filter((_, row) => isTest[row] === side)]),
    );
    return tryScripts(training, test, { target, task, ignore, seed }, random);
  });
}
