// Runs the export tests on real database servers: npm run test:databases [-- NAME...]
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cache } from './codeServer.mjs';
import { requirePackages, requirePrograms } from './requirements.mjs';
import { findProgram, run } from './shell.mjs';

/** What each needs from conda-forge, which has no MariaDB server. */
const PACKAGES = {
  postgresql: ['postgresql'],
  duckdb: ['python-duckdb'],
  mariadb: [],
  mysql: ['mysql-server', 'mysql-client'],
  spark: ['pyspark', 'openjdk=17'],
};

function requireEnvironment(name) {
  const prefix = path.join(cache, name);
  // An environment cannot be moved, so a mark shows that it is whole.
  const mark = path.join(prefix, 'installed');
  if (existsSync(mark)) return prefix;
  const conda = findProgram(['micromamba', 'mamba', 'conda']);
  if (!conda) throw new Error('Install micromamba or conda, then try again.');
  run(conda, [
    'create',
    '-yq',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    'python=3.12',
    'pandas',
    ...PACKAGES[name],
  ]);
  writeFileSync(mark, '');
  return prefix;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PACKAGES);
if (names.some((name) => !Object.hasOwn(PACKAGES, name)))
  throw new Error(`Name some of: ${Object.keys(PACKAGES).join(', ')}.`);
requirePackages();
// Debian puts the server outside most users' PATH.
process.env.PATH += `${path.delimiter}/usr/sbin`;
if (names.includes('mariadb'))
  requirePrograms({ mariadbd: 'mariadb-server-core', mariadb: 'mariadb-client-core' });
for (const name of names) {
  const PATH = path.join(requireEnvironment(name), 'bin') + path.delimiter + process.env.PATH;
  const options = [
    '--project',
    'unit',
    '--no-file-parallelism',
    '--testTimeout',
    '900000',
    '-t',
    `SQL in ${name}`,
  ];
  run('npx', ['vitest', 'run', 'test/unit/export', ...options], {
    env: { ...process.env, PATH, DTREE_DATABASES: name },
  });
}
