import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { transformSync } from 'esbuild';
import Papa from 'papaparse';
import initSqlJs from 'sql.js';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { findPython } from '../../../scripts/requirements.mjs';
import { PYTHON } from '../../../src/formats/code/program/python';
import { toProgram } from '../../../src/formats/code/program/toProgram';
import { TYPESCRIPT } from '../../../src/formats/code/program/typescript';
import { toSql } from '../../../src/formats/code/sql/toSql';
import { classesOf } from '../../../src/model/model';

let python;

async function inRunner(job) {
  if (!python) {
    const env = { ...process.env, PYTHONUTF8: '1', PYTHONDONTWRITEBYTECODE: '1' };
    const script = join(import.meta.dirname, 'runner.py');
    const child = spawn(findPython() ?? 'python3', [script], { env, stdio: ['pipe', 'pipe', 'inherit'] });
    python = { child, replies: createInterface(child.stdout)[Symbol.asyncIterator]() };
  }
  python.child.stdin.write(`${JSON.stringify(job)}\n`);
  const { rows, error } = JSON.parse((await python.replies.next()).value);
  if (error) throw new Error(error);
  return rows;
}

/** Each test file that runs exports calls this once. */
export function useRunners() {
  // A zone far from UTC shows up any date that is read as local time.
  beforeAll(() => void vi.stubEnv('TZ', 'Asia/Kathmandu'));
  afterAll(async () => {
    vi.unstubAllEnvs();
    const child = python?.child;
    python = undefined;
    if (child?.exitCode !== null) return;
    child.stdin.end();
    await once(child, 'exit');
  });
}

/** The functions' results as one list, in the order of the SQL's columns. */
function flat(model, results) {
  return results.flatMap((one) =>
    typeof one === 'object' ? classesOf(model).map((label) => one[label]) : one,
  );
}

async function runPython({ model, extras = [], ...data }) {
  const code = toProgram(model, PYTHON, extras);
  const rows = await inRunner({ ...data, engine: 'python', code, functions: ['predict', ...extras] });
  return rows.map((results) => flat(model, results));
}

function typed({ columns, rows }) {
  return rows.map((row) =>
    row.map((value, at) => (value && columns[at].type === 'number' ? Number(value) : value)),
  );
}

async function runTypeScript({ model, extras = [], ...data }) {
  const options = { loader: 'ts', format: 'iife', globalName: 'tree' } as const;
  const { code } = transformSync(toProgram(model, TYPESCRIPT, extras), options);
  const tree = new Function(`${code}; return tree`)();
  const [names, ...rows] = data.csv
    ? Papa.parse(data.csv.replace(/\r?\n$/, ''), { delimiter: data.delimiter }).data
    : [data.columns.map(({ name }) => name), ...typed(data)];
  return rows.map((cells) => {
    const row = Object.fromEntries(names.map((name, at) => [name, cells[at]]));
    return flat(
      model,
      ['predict', ...extras].map((name) => tree[name](row)),
    );
  });
}

/** A recent SQLite. The machine's own is often old enough to have the small parser stack. */
async function runSqlJs({ model, extras, ...data }) {
  const database = new (await initSqlJs()).Database();
  try {
    database.run(`CREATE TABLE t (${data.columns.map(({ name }) => `"${name.replaceAll('"', '""')}"`)})`);
    for (const row of typed(data)) database.run(`INSERT INTO t VALUES (${row.map(() => '?')})`, row);
    const rows = [];
    const statement = database.prepare(`SELECT ${toSql(model, 'sqlite', extras)} FROM t ORDER BY rowid`);
    while (statement.step()) rows.push(statement.get());
    return rows;
  } finally {
    database.close();
  }
}

/** `ways` are how a CSV reaches it. Rows can also be given typed, as `columns` and `rows`. */
function database(engine, dialect, ways = ['import', 'pandas']) {
  const run = ({ model, extras, ...data }) =>
    inRunner({ ...data, engine, code: toSql(model, dialect, extras) });
  return { name: `${dialect} SQL in ${engine}`, dialect, run, ways };
}

const SERVERS = {
  postgresql: 'standard',
  duckdb: 'standard',
  mariadb: 'mysql',
  mysql: 'mysql',
  spark: 'spark',
};

/** `npm run test:databases` names the servers, which then take the others' place. */
export const TARGETS = process.env.DTREE_DATABASES?.split(',').map((engine) =>
  database(engine, SERVERS[engine]),
) ?? [
  { name: 'Python', run: runPython, ways: ['DictReader', 'pandas', 'convert_dtypes'] },
  { name: 'TypeScript', run: runTypeScript, ways: ['text'] },
  database('sqlite', 'standard', ['import', 'pandas', 'convert_dtypes']),
  database('sqlite', 'sqlite', ['import', 'pandas', 'convert_dtypes']),
  { name: 'sqlite SQL in sql.js', dialect: 'sqlite', run: runSqlJs, ways: [] },
];

/** Some databases' clients give numbers as text. `slack` is a share of the number, and of 1. */
export function expectRows(rows, expected, note, slack = 0) {
  const tidied = rows.map((row, at) =>
    row.map((value, place) => {
      const right = expected[at]?.[place];
      const isNear =
        typeof right === 'number' &&
        value !== null &&
        Math.abs(value - right) <= slack * (1 + Math.abs(right));
      return isNear ? right : value;
    }),
  );
  expect(tidied, note).toEqual(expected);
}
