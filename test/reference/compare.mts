// npm run compare -- FOLDER: runs scikit-learn and J48 beside the engine on the sets that FOLDER/index.json lists.
// npm run compare -- --record: writes their answers for the seeded tables to test/data/recorded.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTrainingTable } from '../../src/formats/csv/readTable';
import { J48_CASES, SCIKIT_LEARN_CASES } from './cases';
import { compareWithJ48, runJ48 } from './j48';
import { asScikitLearnSees, comparePruningPath, compareSplits, runScikitLearn } from './scikitLearn';

function record() {
  const answers = [
    ...SCIKIT_LEARN_CASES.map(({ name, table, options }) => [name, runScikitLearn(table, options)]),
    ...J48_CASES.map(({ name, table }) => [name, runJ48(table)]),
  ];
  const lines = answers.map(([name, answer]) => `${JSON.stringify(name)}: ${JSON.stringify(answer)}`);
  writeFileSync(join(import.meta.dirname, '../data/recorded.json'), `{\n${lines.join(',\n')}\n}\n`);
}

function report(title, { differences, ...counts }) {
  const figures = Object.entries(counts).map(([name, count]) => `${count} ${name}`);
  console.log(`${title.padEnd(44)} ${figures.join(', ')}, ${differences.length} different`);
  for (const difference of differences.slice(0, 3)) console.log(`    ${difference}`);
  if (differences.length > 0) process.exitCode = 1;
}

async function compare(folder) {
  for (const { name, file, target, task, ignore } of JSON.parse(
    readFileSync(join(folder, 'index.json'), 'utf8'),
  )) {
    const table = await readTrainingTable({ name: file, path: join(folder, file) }, { target, task, ignore });
    const coded = asScikitLearnSees(table);
    for (const criterion of task === 'regression' ? ['variance'] : ['gini', 'entropy']) {
      const options = { criterion, minSamplesLeaf: 1 };
      const answer = runScikitLearn(coded, options);
      report(`${name}, ${criterion} splits`, compareSplits(coded, options, answer));
      report(`${name}, ${criterion} pruning path`, comparePruningPath(coded, answer));
    }
    if (task === 'classification') report(`${name}, J48`, await compareWithJ48(table, runJ48(table)));
  }
}

const [argument] = process.argv.slice(2);
if (argument === '--record') record();
else if (argument) await compare(argument);
else throw new Error('Give a folder of data sets, or --record.');
