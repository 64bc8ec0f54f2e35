import { exec } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { requireCodeServer } from './codeServer.mjs';
import {
  findBrowser,
  findPython,
  requireDebianPackages,
  requirePackages,
  requirePrograms,
} from './requirements.mjs';
import { root, run } from './shell.mjs';

requirePackages();
requirePrograms({
  dot: 'graphviz',
  python3: 'python3',
  sqlite3: 'sqlite3',
  ...(!findBrowser() && { chromium: 'chromium' }),
});
requireDebianPackages(findPython() ? [] : ['python3-pandas']);
requireCodeServer();
run('npm', ['run', 'package']);

// Longest first, so that the lanes end together.
const waiting = ['test:e2e', 'test:unit', 'test:view', 'test:host', 'lint', 'typecheck'];
const failed = [];

/** Runs stages until none is left. Each prints when it ends, so that their lines do not mix. */
async function lane() {
  for (let stage = waiting.shift(); stage; stage = waiting.shift()) {
    const started = performance.now();
    const { error, output } = await new Promise((resolve) => {
      exec(`npm run ${stage} 2>&1`, { cwd: root, maxBuffer: Infinity }, (error, output) =>
        resolve({ error, output }),
      );
    });
    const seconds = Math.round((performance.now() - started) / 1000);
    console.log(`${output}\n${stage} ${error ? 'FAILED' : 'passed'} in ${seconds} s.`);
    if (error) failed.push(stage);
  }
}

console.log(`Running ${waiting.join(', ')}.`);
// One more than the cores, since a stage that drives a browser often waits.
await Promise.all(Array.from({ length: availableParallelism() + 1 }, lane));
console.log(failed.length > 0 ? `\nFailed: ${failed.join(', ')}.` : '\nEverything passed.');
process.exitCode = failed.length > 0 ? 1 : 0;
