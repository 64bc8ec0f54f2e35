import { execFileSync } from 'node:child_process';
import { transformSync } from 'esbuild';
import initSqlJs from 'sql.js';
import { toProgram } from '../../../src/formats/code/program';
import { PYTHON } from '../../../src/formats/code/python';
import { toSql } from '../../../src/formats/code/sql';
import { TYPESCRIPT } from '../../../src/formats/code/typescript';

// A zone far from UTC shows up any date that is read as local time.
const env = { ...process.env, TZ: 'Asia/Kathmandu', PYTHONUTF8: '1' };

function run(program, args, input) {
  return JSON.parse(
    execFileSync(program, args, { input: JSON.stringify(input), env, maxBuffer: 1e9 }).toString(),
  );
}

const IN_PYTHON = `
import datetime, json, sys
READ = {"number": float, "date": datetime.datetime.fromisoformat, "category": str}
answers = []
for case in json.load(sys.stdin):
    scope = {}
    exec(compile(case["code"].encode(), "tree.py", "exec"), scope)
    rows = [{c["name"]: v and READ[c["type"]](v) for c, v in zip(case["columns"], row)} for row in case["rows"]]
    answers.append([scope["predict"](row) for row in rows])
print(json.dumps(answers))`;

export function runPython(cases) {
  const jobs = cases.map(({ model, columns, rows }) => ({ code: toProgram(model, PYTHON), columns, rows }));
  return run('python3', ['-c', IN_PYTHON], jobs);
}

const IN_NODE = `
const answers = JSON.parse(require('node:fs').readFileSync(0, 'utf8')).map(({ code, columns, rows }) => {
  const { predict } = new Function(code + '; return tree')();
  const entry = (value, at) => [columns[at].name, value && columns[at].type === 'number' ? Number(value) : value];
  return rows.map((row) => predict(Object.fromEntries(row.map(entry))));
});
console.log(JSON.stringify(answers));`;

export function runTypeScript(cases) {
  const jobs = cases.map(({ model, columns, rows }) => {
    const { code } = transformSync(toProgram(model, TYPESCRIPT), {
      loader: 'ts',
      format: 'iife',
      globalName: 'tree',
    });
    return { code, columns, rows };
  });
  return run(process.execPath, ['-e', IN_NODE], jobs);
}

function statements({ model, columns }) {
  const names = columns.map(({ name }) => `"${name.replaceAll('"', '""')}"`);
  return {
    create: `CREATE TABLE t (${names.join(', ')})`,
    insert: `INSERT INTO t VALUES (${names.map(() => '?').join(', ')})`,
    select: `SELECT ${toSql(model, 'standard')} FROM t ORDER BY rowid`,
  };
}

export async function runSqlJs(cases) {
  const { Database } = await initSqlJs();
  return cases.map((one) => {
    const { create, insert, select } = statements(one);
    const database = new Database();
    database.run(create);
    for (const row of one.rows) {
      database.run(
        insert,
        row.map((value, at) => (value && one.columns[at].type === 'number' ? Number(value) : value)),
      );
    }
    const answers = [];
    database.each(select, [], (result) => answers.push(Object.values(result)[0]));
    database.close();
    return answers;
  });
}

const IN_SQLITE = `
import json, sqlite3, sys
answers = []
for case in json.load(sys.stdin):
    db = sqlite3.connect(":memory:")
    db.execute(case["create"])
    db.executemany(case["insert"], [[float(v) if v and c["type"] == "number" else v for c, v in zip(case["columns"], row)] for row in case["rows"]])
    answers.append([answer for answer, in db.execute(case["select"])])
print(json.dumps(answers))`;

/** The machine's SQLite, which is often old enough to have the small parser stack. */
export function runSystemSqlite(cases) {
  return run(
    'python3',
    ['-c', IN_SQLITE],
    cases.map((one) => ({ ...statements(one), columns: one.columns, rows: one.rows })),
  );
}
