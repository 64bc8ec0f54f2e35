import iconv from 'iconv-lite';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { matchTrainingFile } from '../../../src/formats/csv/fingerprint';
import { readTrainingTable } from '../../../src/formats/csv/readTable';
import { train } from '../../../src/tasks/train';
import {
  cellsOf,
  codesOf,
  contentsOf,
  csv,
  fileOf,
  grow,
  predicted,
  read,
  readColumn,
  times,
} from './helpers';

describe('spellings', () => {
  /** Each spelling 60 times. Only those in `apart` go with the class q. */
  const levelsOf = async (spellings, apart, options = {}, isTarget = false) => {
    const rows = times(60, (row) =>
      spellings.map((text) => [text, apart.includes(text) || (apart.length === 0 && row % 2) ? 'q' : 'p']),
    );
    const table = await read(fileOf(rows.flat()), { target: isTarget ? 'a' : 'y', ...options });
    return [table.columns[0].schema.levels.join(' '), ...codesOf(table)];
  };

  it.each([
    [['North', 'north', 'NORTH', 'South'], ['South'], 'North South', 'merged-labels'],
    [['North', 'north', 'South', 'south'], ['north', 'south'], 'North South', 'merged-labels'],
    [['North', 'North.', 'Ｎorth', 'South'], ['South'], 'North South', 'merged-labels'],
    [['M', 'm', 'F', 'f'], ['F', 'f'], 'M F', 'merged-labels'],
    [['McDonald', 'mcdonald', 'Lee'], [], 'McDonald Lee', 'merged-labels'],
    [['Polish', 'polish', 'wax'], ['Polish'], 'Polish polish wax', 'similar-labels'],
    [['A', 'a', 'B', 'b'], ['A', 'B'], 'A a B b', 'similar-labels'],
    [['mW', 'MW', 'kW'], [], 'mW MW kW', 'similar-labels'],
    [['AA', 'Aa', 'aa'], [], 'AA Aa aa', 'similar-labels'],
    [['hid', 'hId', 'had', 'hAd'], [], 'hid hId had hAd', 'similar-labels'],
  ])('%j, where %j stand out, are %s, in a target too', async (spellings, apart, ...expected) => {
    expect(await levelsOf(spellings, apart)).toEqual(expected);
    expect(await levelsOf(spellings, apart, {}, true)).toEqual(expected);
  });

  it('of a number stay apart only if they behave differently', async () => {
    const spellings = ['250.5', '250.50', '401.75'];
    expect(await levelsOf(spellings, ['250.50'])).toEqual(['250.5 250.50 401.75']);
    expect((await readColumn(times(60, (row) => spellings[row % 3]))).type).toBe('number');
  });

  it('follow the options', async () => {
    expect(await levelsOf(['North', 'north'], [], { exactLabels: ['A'] })).toEqual(['North north']);
    expect(await levelsOf(['AA', 'Aa', 'b'], ['AA'], { mergeLabels: ['a'] })).toEqual([
      'AA b',
      'merged-labels',
    ]);
  });

  it('that were kept apart match only as written later', async () => {
    const { model } = await grow('a,y\nmW,p\nmW,p\nMW,q\nkW,q\n');
    expect(codesOf(await predicted(model, 'a\nmw\n'))).toEqual(['unseen']);
  });
});

describe('a guess needs the cells of its own column', () => {
  it('so a neighbour does not rescale points between commas', async () => {
    const table = await read('a,b,y\n2.125,"0,5",p\n3.250,"1,5",q\n');
    expect([contentsOf(table).a, codesOf(table)]).toEqual([[2.125, 3.25], ['ambiguous-number']]);
  });

  it('so a neighbour drops no row of the target, and merges no label with blanks', async () => {
    const table = await read('n,a,y\nNone,None,None\n1,,Mild\n2,x,None\n3,x,Mild\n');
    expect(contentsOf(table)).toMatchObject({
      a: ['None', null, 'x', 'x'],
      y: ['None', 'Mild', 'None', 'Mild'],
    });
  });

  it.each(['hours_on_phone', 'distance to zip', 'orders_per_id'])('so %s is used', async (name) => {
    expect(
      (
        await readColumn(
          times(240, (row) => (row * 7) % 80),
          {},
          name,
        )
      ).used,
    ).toBe(true);
  });

  it('so a word among many numbers is missing only if it says so', async () => {
    const column = await readColumn(times(60, (row) => (row % 2 ? 'unknown' : row / 4)));
    expect(column).toMatchObject({
      type: 'number',
      missingMarks: ['unknown'],
      warnings: [{ code: 'missing-word' }],
    });
  });

  it('so a last row is a total only if it adds up', async () => {
    const rowsWith = async (last, options?) =>
      (await read(`firm,n,y\nShell,60,p\nBP,61,q\nEni,95,p\nTotal,${last},q`, options)).rowCount;
    expect([await rowsWith(70), await rowsWith(216), await rowsWith(216, { allRows: true })]).toEqual([
      4, 3, 4,
    ]);
  });
});

describe('rows around the header', () => {
  const body = times(40, (row) => `${row % 7}.5,${['red', 'blue'][row % 2]},${'pq'[row % 2]}`).join('\n');

  it.each([
    ['continuous,discrete,discrete\n,,class', {}, 40],
    ['c,d,d\n,meta,class', {}, 40],
    ['continuous,red blue,p q\n,,class', {}, 40],
    ['How big?,Which colour?,Did it work?', {}, 40],
    ['---,---,---', {}, 40],
    ['mg/L,,', {}, 40],
    ['How big?,Which colour?,Did it work?', { allRows: true }, 41],
    ['oops,green,p', {}, 41],
    ['NA,green,r', {}, 41],
  ])('%j with %j leave %i rows', async (rows, options, count) => {
    const table = await read(`a,b,y\n${rows}\n${body}`, options);
    expect([table.rowsRead, Object.keys(contentsOf(table))]).toEqual([count, ['a', 'b', 'y']]);
  });

  it('are the first of the table when the user says that there is a header', async () => {
    const namesOf = async (above) =>
      Object.keys(contentsOf(await read(`${above}\n${body}`, { header: true })));
    expect(await namesOf('Title\nAuthor,me\na,b,y')).toEqual(['a', 'b', 'y']);
    expect(await namesOf('Size,Look,Look\na,b,y')).toEqual(['Size', 'Look', 'Look (2)']);
  });
});

describe('dialects', () => {
  it.each([
    ['a   b y\n1 2 p\n 3 \t4 q \n5 6 p\n', [1, 3, 5]],
    ['"a" "b" "y"\n"x  y" 1 "p"\n"z" 2 "q"\n', ['x  y', 'z']],
    ['a,b,y\n"say \\"hi\\"",1,p\n"x",2,q\n', ['say "hi"', 'x']],
    ['a,b,y\n"C:\\dir\\",1,p\n"x",2,q\n', ['C:\\dir\\', 'x']],
  ])('such as %j are read', async (text, cells) => {
    expect(contentsOf(await read(text)).a).toEqual(cells);
  });

  it('hold across the pieces of a long file', async () => {
    const spaced = await read(`a   b  y\n${' 12    3   p \n 456   7   q\n'.repeat(9000)}`);
    const escaped = await read(`a,b,y\n${'"3\\" bolt, \\\\",1,p\n"\\"x\\"",2,q\n'.repeat(9000)}`);
    expect([[...new Set(cellsOf(spaced.columns[0]))], spaced.rowCount]).toEqual([[12, 456], 18_000]);
    expect([escaped.columns[0].schema.levels, escaped.rowCount]).toEqual([['3" bolt, \\', '"x"'], 18_000]);
  });

  it.each([
    [gzipSync('a,y\n1,p\n'), 'gzip'],
    [Buffer.from('PK\x03\x04\x14\0[Content_Types].xml'), 'xlsx'],
    [Buffer.from('PAR1\x15\x04\xFF', 'latin1'), 'Parquet'],
    [Buffer.from('% iris, again\n\n@RELATION iris\n@data\n1,2\n'), 'ARFF'],
  ])('that are not CSV are named (%#)', async (bytes, name) => {
    await expect(readTrainingTable({ name: 'in', bytes }, {})).rejects.toThrow(name);
  });

  it.each([
    ['euckr', '\x8C\x63', '똠'],
    ['big5hkscs', '\x88\x40', '㇀'],
    ['cp437', '\x82', 'é'],
    ['utf8', '\xEF\xBF\xBD', '\uFFFD'],
  ])('in %s are decoded as VS Code does', async (encoding, bytes, label) => {
    const source = { name: 'in', bytes: Buffer.from(`a,y\n1,p\n2,${bytes}\n`, 'latin1') };
    expect(contentsOf(await readTrainingTable(source, { encoding })).y).toEqual(['p', label]);
  });
});

describe('a training file', () => {
  const text = 'a,y\n1,p\n2,q\n';
  const forms = [text, text.replaceAll('\n', '\r\n'), `\uFEFF${text}`];

  it('is the same whatever its line ends and byte order mark', async () => {
    const { training } = (await grow(forms[1])).model;
    const matches = await Promise.all(
      [...forms, `${text}3,q\n`].map((form) => matchTrainingFile(csv(form), training)),
    );
    expect(matches.map(Boolean)).toEqual([true, true, true, false]);
  });

  it.each(forms)('is known by the hash of its bytes too: %j', async (form) => {
    const data = { hash: createHash('sha256').update(form).digest('hex') };
    expect(await matchTrainingFile(csv(form), { data, options: {} })).toBeDefined();
  });

  it('is accepted by its tree without the options that it needed', async () => {
    const source = { name: 'in', bytes: iconv.encode('7:3\n1,250:é\n2,500:ü\n', 'windows-1252') };
    const options = {
      encoding: 'windows-1252',
      delimiter: ':',
      header: true,
      decimal: 'comma',
      prune: 'none',
    };
    const { model } = await train(source, options, { dataPath: 'in', threads: 1 });
    expect(await predicted(model, source)).toMatchObject({ answers: ['é', 'ü'], warnings: [] });
  });

  it('is accepted if most of a column could not be read', async () => {
    const file = 'a,y\n1,p\n9,q\nu,r\nv,r\nw,r\n';
    expect((await predicted((await grow(file, { numeric: ['a'] })).model, file)).answers).toEqual([
      ...'pqrrr',
    ]);
  });

  it.each([
    { target: 'gone' },
    { weight: 'gone' },
    { exactLabels: ['gone'] },
    { ordered: ['gone=a,b'] },
    { group: 'gone' },
  ])('that lacks the column in %j is refused by its name', async (options) => {
    await expect(read(text, options)).rejects.toThrow('has no column "gone"');
  });
});

describe('a later file', () => {
  const treeIn = async (unit, options?) =>
    (await grow(fileOf(times(20, (i) => [`${50 + 2 * i}${unit}`, i < 10 ? 'lo' : 'hi'])), options)).model;

  it.each([
    ['', ['60000', '80000'], 'hi hi', ['new-scale']],
    ['', ['0.06', '0.08'], 'lo lo', ['new-scale']],
    ['', ['$60', '$80'], 'lo hi', ['new-unit']],
    ['', times(5, () => 'NA'), 'hi hi hi hi hi', ['empty-column', 'drift']],
    ['', ['<3', '>97'], 'lo hi', []],
    [' kg', ['60', '80 KG'], 'lo hi', []],
    ['%', ['60', '80'], 'lo hi', ['percent']],
  ])('after training in %j reads %j as %s', async (unit, cells, answers, codes) => {
    const result = await predicted(await treeIn(unit), ['a', ...cells].join('\n'));
    expect([result.answers.join(' '), codesOf(result)]).toEqual([answers, codes]);
  });

  it('in another unit is refused, however short', async () => {
    await expect(predicted(await treeIn(' kg'), 'a\n130 lb\n')).rejects.toThrow(/in kg .* "130 lb"/);
  });

  it('gets a row for each of its rows, and a reason where it has no answer', async () => {
    const input = 'a,b,c\n60,x,1\na,b,c\n# note\n80,x,1,2\nSource: a survey\n80,x,1\n';
    const { text } = await predicted(await treeIn(''), input);
    expect(text.trim().split('\n')).toEqual([
      'a,b,c,prediction,confidence,note',
      '60,x,1,lo,1,',
      'a,b,c,,,It repeats the header.',
      '# note,,,,,It is a note.',
      expect.stringContaining('80,x,"1,2",,,"It has 4 cells, but the header has 3.'),
      'Source: a survey,,,,,It is a note.',
      '80,x,1,hi,1,',
    ]);
  });
});
