// Runs the SQL export on real databases and compares every row with the model's own prediction.
//   node scripts/check-sql.mjs postgresql spark duckdb
// postgresql: psql finds the server through PGHOST, PGUSER and the like, and only temporary tables are made.
// spark, duckdb: $PYTHON (default python3) must have pyspark or duckdb.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [bundle] = buildSync({
  stdin: {
    contents: `export * from './test/unit/export/randomModels'; export * from './src/formats/code/sql';`,
    resolveDir: here('..'),
  },
  bundle: true,
  format: 'esm',
  write: false,
}).outputFiles;
const { chainCase, randomCases, toSql } = await import(
  `data:text/javascript,${encodeURIComponent(bundle.text)}`
);

const cases = [...randomCases(24, 150), chainCase(11_999), chainCase(58, 'spread')];
const run = (program, args, input) =>
  execFileSync(program, args, {
    input,
    encoding: 'utf8',
    maxBuffer: 1e9,
    stdio: ['pipe', 'pipe', 'inherit'],
  });

function inPostgresql({ model, columns, rows }) {
  const typeOf = ({ type, hasTime }) =>
    ({ number: 'float8', date: hasTime ? 'timestamp' : 'date' })[type] ?? 'text';
  const fields = columns.map((column) => `"${column.name.replaceAll('"', '""')}" ${typeOf(column)}`);
  const literal = (cell) => (cell === null ? 'NULL' : `'${cell.replaceAll("'", "''")}'`);
  const script = `CREATE TEMPORARY TABLE t (id int, ${fields});
    INSERT INTO t VALUES ${rows.map((row, id) => `(${id}, ${row.map(literal)})`)};
    SELECT json_agg(${toSql(model, 'standard')} ORDER BY id) FROM t;`;
  return JSON.parse(run('psql', ['-XqAt', '-v', 'ON_ERROR_STOP=1'], script));
}

function inPython(engine, dialect) {
  const jobs = cases.map(({ model, columns, rows }) => ({ sql: toSql(model, dialect), columns, rows }));
  return JSON.parse(
    run(process.env.PYTHON ?? 'python3', [here('check-sql.py'), engine], JSON.stringify(jobs)),
  );
}

const ENGINES = {
  postgresql: () => cases.map(inPostgresql),
  spark: () => inPython('spark', 'spark'),
  duckdb: () => inPython('duckdb', 'standard'),
};

const names = process.argv.slice(2);
if (names.length === 0 || names.some((name) => !Object.hasOwn(ENGINES, name))) {
  console.error(`Name one or more of: ${Object.keys(ENGINES).join(', ')}`);
  process.exit(2);
}
for (const name of names) {
  const answers = ENGINES[name]();
  let [rows, wrong] = [0, 0];
  cases.forEach(({ expected, model }, index) => {
    const slack = model.trees[0].questions().some((split) => split.otherwise === 'spread') ? 1e-10 : 0;
    expected.forEach((right, row) => {
      const got = answers[index][row];
      rows++;
      if (got === right || (typeof got === 'number' && Math.abs(got - right) <= slack)) return;
      if (++wrong <= 10)
        console.error(`${name}: tree ${index}, row ${row}: ${JSON.stringify({ got, right })}`);
    });
  });
  console.log(`${name}: ${cases.length} trees, ${rows} rows, ${wrong} differ`);
  if (wrong > 0) process.exitCode = 1;
}
