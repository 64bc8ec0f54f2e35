// Each tool is a function that runs once, in a new process, and returns { seconds, leaves }.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

const PYTHON = process.env.DTREE_PYTHON ?? 'python3';
const RSCRIPT = process.env.DTREE_RSCRIPT ?? 'Rscript';
const WEKA = process.env.DTREE_WEKA ?? '/usr/share/java/weka.jar';
const CLI = join(import.meta.dirname, '../../dist/cli.js');
/** A peer that takes longer is stopped, and its ratio is given as a lower bound. */
const PEER_LIMIT_SECONDS = 70;

function works(command, ...args) {
  return spawnSync(command, args).status === 0;
}

function peer(command, args, parse = JSON.parse) {
  const run = spawnSync(command, args, {
    encoding: 'utf8',
    timeout: 1000 * PEER_LIMIT_SECONDS,
    maxBuffer: 2 ** 30,
  });
  // Reading the file took some of that time, and never half.
  if (run.error?.code === 'ETIMEDOUT') return { seconds: PEER_LIMIT_SECONDS / 2, stopped: true };
  if (run.status !== 0) throw new Error(`${command} failed: ${run.stderr}`);
  return parse(run.stdout);
}

function python(job) {
  return peer(PYTHON, [join(import.meta.dirname, 'peers.py'), JSON.stringify(job)]);
}

function r(...args) {
  return peer(RSCRIPT, [join(import.meta.dirname, 'peers.R'), ...args.map(String)]);
}

function j48({ file }) {
  return peer(
    'java',
    ['-Xmx8g', '-cp', WEKA, 'weka.classifiers.trees.J48', '-t', file, '-no-cv'],
    (output) => ({
      seconds: Number(/build model: ([\d.]+)/.exec(output)[1]),
      leaves: Number(/Number of Leaves\s*:\s*(\d+)/.exec(output)[1]),
    }),
  );
}

/** The peers that this machine has. */
export function findPeers() {
  const peers = [
    ['scikit-learn', works(PYTHON, '-c', 'import sklearn, pandas'), python],
    [
      'LightGBM',
      works(PYTHON, '-c', 'import lightgbm, sklearn, pandas'),
      (job) => python({ ...job, kind: 'lightgbm', threads: availableParallelism() }),
    ],
    [
      'rpart',
      works(RSCRIPT, '-e', 'library(rpart)'),
      (job) => r('rpart', job.file, job.criterion, job.maxDepth ?? 30),
    ],
    ['C5.0', works(RSCRIPT, '-e', 'library(C50)'), (job) => r('C5.0', job.file)],
    ['J48', existsSync(WEKA) && works('java', '-version'), j48],
  ];
  return new Map(peers.filter(([, found]) => found).map(([name, , run]) => [name, run]));
}

export function flagsOf(options) {
  return Object.entries(options).flatMap(([name, values]) =>
    [values ?? []]
      .flat()
      .flatMap((value) => [
        `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
        String(value),
      ]),
  );
}

/** Runs the built command line. `seconds` is the whole process, and `megabytes` its peak memory. */
export function dtree(...args) {
  const reportMemory =
    'data:text/javascript,process.on("exit",()=>console.error("\\npeak",process.resourceUsage().maxRSS))';
  const started = performance.now();
  const run = spawnSync(process.execPath, ['--import', reportMemory, CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (run.status !== 0) throw new Error(`dtree ${args.join(' ')} failed: ${run.stderr}`);
  return { seconds, output: run.stdout, megabytes: /peak (\d+)\s*$/.exec(run.stderr)[1] / 1024 };
}
