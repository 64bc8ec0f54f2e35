import { readFileSync } from 'node:fs';
import { deflateSync, unzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { InputError } from '../../../src/base/errors';
import { doubleBelow, lastDouble, lastRoundingTo } from '../../../src/formats/libraries/cuts';
import { unpickle } from '../../../src/formats/libraries/pickle/unpickle';
import { readModel } from '../../../src/formats/libraries/readModel';
import { MODEL_LIMITS } from '../../../src/formats/libraries/refusals';
import { fixture } from './fixtures';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const bytesOf = (id: string) => {
  const bytes = readFileSync(fixture(id).path);
  return /zlib|gzip/.test(id) ? unzipSync(bytes) : bytes;
};

describe('a changed file is read or refused, and never crashes the reader', () => {
  const edit = fc.record({
    at: fc.noBias(fc.nat()),
    remove: fc.constantFrom(0, 1, 1, 1, 1, 2, 8),
    put: fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0xff, ...latin1('-09 N'))),
  });
  test.each([
    'newest/tree.0.pkl',
    'newest/tree.5.pkl',
    'newest/pipeline-rare.zlib.joblib',
    'newest/hist-categories.zlib.joblib',
    'oldest/boosting.zlib.joblib',
    'newest/xgboost-categories.booster.json',
    'newest/xgboost-categories.zlib.joblib',
    'newest/lightgbm-categories.booster.txt',
  ])('%s', (id) => {
    const original = bytesOf(id);
    const outcomes = new Set<string>();
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
        const bytes = edits.reduce((soFar, { at, remove, put }) => {
          const place = at % soFar.length;
          return Buffer.concat([soFar.subarray(0, place), Buffer.of(put), soFar.subarray(place + remove)]);
        }, original);
        try {
          const { trees } = readModel(bytes);
          expect(trees.every((tree) => tree.end[0] === tree.size)).toBe(true);
          outcomes.add('read');
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          outcomes.add('refused');
        }
      }),
      { seed: 20, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
    );
    expect(outcomes.size).toBe(2);
    for (const share of [0.1, 0.5, 0.6]) {
      expect(() => readModel(original.subarray(0, original.length * share))).toThrow(InputError);
    }
  });
});

describe('limits', () => {
  const usual = { ...MODEL_LIMITS };
  afterEach(() => void Object.assign(MODEL_LIMITS, usual));

  test.each([
    ['items', 100, 'newest/tree.4.pkl'],
    ['items', 100, 'newest/xgboost.booster.ubj'],
    ['textBytes', 1000, 'newest/lightgbm.booster.txt'],
    ['trees', 3, 'newest/xgboost.booster.json'],
    ['nodes', 50, 'newest/lightgbm.booster.txt'],
    ['nodeValues', 200, 'newest/forest.zlib.joblib'],
    ['columns', 10, 'newest/pipeline.zlib.joblib'],
    ['categories', 5, 'newest/pipeline.zlib.joblib'],
    ['work', 100, 'newest/pipeline.zlib.joblib'],
  ] as const)('%s, lowered to %i, refuses %s', (limit, most, id) => {
    MODEL_LIMITS[limit] = most;
    expect(() => readModel(bytesOf(id))).toThrow(`past the limit of ${most.toLocaleString('en-US')} `);
  });

  test('decompressing stops at the limit', () => {
    MODEL_LIMITS.bytes = 2 ** 20;
    expect(() => readModel(deflateSync(Buffer.alloc(2 ** 23)))).toThrow('once it is decompressed');
  });

  test.each([
    ['marks', `\x80\x04${'('.repeat(1000)}`],
    ['UBJSON', `{L\0\0\0\0\0\0\0\x07learner${'['.repeat(100_000)}`],
    [
      'a pipeline that holds itself',
      '\x80\x02csklearn.pipeline\nPipeline\n)\x81q\0}Vsteps\n]Vme\nh\0\x86asb.',
    ],
  ])('endless nesting is refused: %s', (_, text) => {
    expect(() => readModel(latin1(text))).toThrow('levels of nesting');
  });

  test('a length that the file cannot hold is refused', () => {
    for (const text of ['\x80\x04B\xfb\xff\xff\xff', '\x80\x04\x8b\xfb\xff\xff\xff'])
      expect(() => readModel(latin1(text))).toThrow('ends too soon');
  });
});

test('a call in a pickle is only recorded', () => {
  const bytes = latin1('cbuiltins\nprint\n(Vhello\ntR.');
  expect(unpickle(bytes)).toMatchObject({ module: 'builtins', name: 'print', args: ['hello'] });
  expect(() => readModel(bytes)).toThrow('This pickle holds a print');
});

test("a pickle's long integers keep their sign", () => {
  // pickle.dumps((-2**40, 2**64), 2)
  const bytes = latin1('\x80\x02\x8a\x06\0\0\0\0\0\xff\x8a\t\0\0\0\0\0\0\0\0\x01\x86q\0.');
  expect(unpickle(bytes)).toEqual([-(2 ** 40), 2 ** 64]);
});

test.each([
  ['BZh91AY', 'zlib or gzip'],
  ['version https://git-lfs.github.com/spec/v1\n', 'git lfs pull'],
  ['[\n  { "nodeid": 0', 'dump_model'],
  ['Dear reader', 'not a decision tree'],
  ['{"name": "a package"}', 'not a decision tree'],
])('%j is told apart', (text, words) => {
  expect(() => readModel(latin1(text))).toThrow(words);
});

test('a cut on float32 becomes the last double that passes it', () => {
  const cuts = fc.oneof(
    fc.float({ noNaN: true, noDefaultInfinity: true }),
    fc.double({ min: -1e6, max: 1e6, noNaN: true }),
  );
  fc.assert(
    fc.property(cuts, (cut) => {
      const last = lastRoundingTo(cut);
      expect(Math.fround(last)).toBeLessThanOrEqual(cut);
      expect(Math.fround(-doubleBelow(-last))).toBeGreaterThan(cut);
      expect(lastDouble((value) => Math.fround(value) <= cut)).toBe(last);
    }),
    { seed: 20, numRuns: 2000 },
  );
});
