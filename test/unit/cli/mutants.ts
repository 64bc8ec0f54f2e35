// Runs every command on seeded mutations of model files, in the current folder. Each crash is a line of faults.txt.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { InputError } from '../../../src/base/errors';
import { createProgram } from '../../../src/cli/program';
import { FORMATS } from '../../../src/formats/exportFormats';
import { parseModel } from '../../../src/model/file/read';
import { dice } from '../export/randomModels';

// prettier-ignore
const VALUES = {
  number: [0, -1, 1, 2, 3, 7, 0.5, 1e-320, 2 ** 31, 1e17, -1e17, 8.64e15, 1e308, -1e308, null],
  string: ['', '__proto__', 'a\0b', '\uD800', '(', 'date', 'number', 'category', 'text', 'regression', 'spread', 'order',
    'clock', 'softmax', 'logistic', 'c45', 'variance', '+275760-09-13T00:00:00Z', 'y', 'when', 1e17],
  boolean: [true, false],
};

/** The places in some JSON, grouped so that a long list is no likelier to be picked than one field. */
function placesIn(json, kind = '', places = new Map()) {
  for (const key of Object.keys(json)) {
    const inner = `${kind}.${Array.isArray(json) ? '' : key}`;
    places.set(inner, [...(places.get(inner) ?? []), [json, key]]);
    if (typeof json[key] === 'object' && json[key]) placesIn(json[key], inner, places);
  }
  return places;
}

function mutate(json, { pick, below }) {
  const [kind, places] = pick([...placesIn(json)]);
  const [holder, key] = pick(places);
  const old = holder[key];
  const [otherHolder, otherKey] = pick(places);
  if (below(6) === 0) void (Array.isArray(holder) ? holder.splice(+key, 1) : delete holder[key]);
  else if (Array.isArray(old))
    holder[key] = pick([
      [],
      [...old, ...old],
      old.slice(1),
      old.toReversed(),
      old.map(() => pick(VALUES[typeof old[0]] ?? old)),
    ]);
  else if (VALUES[typeof old]) holder[key] = pick([...VALUES[typeof old], otherHolder[otherKey]]);
  else holder[key] = structuredClone({ ...old, ...otherHolder[otherKey] });
  return `${kind} = ${JSON.stringify(holder[key])?.slice(0, 60)}`;
}

const dtree = (line) => createProgram(() => undefined).parseAsync(line.split(' '), { from: 'user' });

function commandsFor(original, data) {
  const reports = [
    'show bad.json',
    `predict bad.json ${data}`,
    `predict bad.json ${data} --with segment,rule,contributions`,
    `evaluate bad.json ${data}`,
    `drift bad.json ${data}`,
    `diff ${original} bad.json --data ${data}`,
    `segments bad.json`,
    `segments bad.json ${data}`,
  ];
  return [
    ...reports.flatMap((line) => [line, `${line} --json`]),
    ...[
      'stability bad.json',
      `importance bad.json ${data}`,
      `refresh bad.json ${data} --out new.json --force`,
    ],
    ...Object.keys(FORMATS).map((format) => `export bad.json --format ${format}`),
    'export bad.json --format sql --dialect mysql --with segment',
  ];
}

async function main(first, count) {
  const originals = readdirSync('.').filter((name) => name.endsWith('.dtree.json'));
  const known = new Set(createProgram(() => undefined).commands.map((command) => command.name()));
  let opened = 0;
  for (let seed = first; seed < first + count; seed++) {
    const original = originals[seed % originals.length];
    const json = JSON.parse(readFileSync(original, 'utf8'));
    const random = dice(seed);
    const change = Array.from({ length: 1 + random.below(3) }, () => mutate(json, random)).join(', ');
    const text = JSON.stringify(json);
    writeFileSync('bad.json', text);
    const survives = async (line, work) => {
      writeFileSync('now.txt', `${seed} ${original} ${change}: ${line}`);
      try {
        await work();
        return true;
      } catch (error) {
        const place = error.stack.split('\n').slice(0, 4).join('').replaceAll(process.cwd(), '');
        if (!(error instanceof InputError))
          appendFileSync('faults.txt', `${seed} ${original} ${change}: ${line}: ${place}\n`);
        return false;
      }
    };
    if (!(await survives('parse', () => parseModel(text)))) continue;
    opened++;
    for (const line of commandsFor(original, original.replace(/(-.*)?\.dtree\.json/, '.csv')))
      if (known.has(line.split(' ')[0])) await survives(line, () => dtree(line));
  }
  writeFileSync('opened.txt', String(opened));
  process.exitCode = 0;
}

void main(+process.argv[2], +process.argv[3]);
