import { describe, expect, it } from 'vitest';
import { locateHeaders } from '../../../src/formats/csv/locate';
import { readTrainingTable } from '../../../src/formats/csv/readTable';
import { codesOf, contentsOf, csv, read, times } from './helpers';

const HEADER = 'size,mass,colour,y';
const ROWS = ['1.5,10,red,p', '2.5,30,blue,q', '4,20,red,p', '3.25,50,blue,q', '7,40,red,q', '6,70,blue,p'];
const CLEAN = [HEADER, ...ROWS].join('\n') + '\n';
const EXPECTED = {
  size: [1.5, 2.5, 4, 3.25, 7, 6],
  mass: [10, 30, 20, 50, 40, 70],
  colour: ['red', 'blue', 'red', 'blue', 'red', 'blue'],
  y: ['p', 'q', 'p', 'q', 'q', 'p'],
};
const withRow = (at, ...extra) => [HEADER, ...ROWS.slice(0, at), ...extra, ...ROWS.slice(at)].join('\n');

describe('a table as people save it', () => {
  it.each([
    ['semicolons', CLEAN.replaceAll(',', ';'), []],
    ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ','), []],
    ['tabs', CLEAN.replaceAll(',', '\t'), []],
    ['pipes', CLEAN.replaceAll(',', '|'), []],
    ['a sep= line', `sep=:\n${CLEAN.replaceAll(',', ':')}`, []],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n'), []],
    ['CR', CLEAN.replaceAll('\n', '\r'), []],
    ['mixed line ends', CLEAN.replaceAll('p\n', 'p\r\n'), []],
    ['a byte order mark', `\uFEFF${CLEAN}`, []],
    ['padding', CLEAN.replaceAll(',', ' ,  '), []],
    ['padding before quotes', CLEAN.replace(/,([a-z]+)/g, ', "$1"'), []],
    ['every cell quoted', CLEAN.replace(/[^,\n]+/g, '"$&"'), []],
    ['trailing empty columns', CLEAN.replaceAll('\n', ',,\n'), []],
    ['a trailing delimiter on data rows only', [HEADER, ...ROWS.map((row) => `${row},`)].join('\n'), []],
    ['blank and delimiter-only rows', `\n${withRow(2, '', ',,,', '  ')}\n,,,\n`, []],
    ['a title', `Sales, by colour\n\n${CLEAN}`, ['title-rows']],
    ['a title as wide as the table', `Report,,,\n,,,\n${CLEAN}`, ['title-rows']],
    ['export details', `Exported,2024-01-01\nRows,6\n${CLEAN}`, ['title-rows']],
    ['comments', `# made by hand, in May\n#\n${CLEAN}`, ['title-rows']],
    ['group names', `Shape,Shape,Look,Look\n${CLEAN}`, ['title-rows']],
    ['units', withRow(0, 'cm,kg,,'), ['header-rows']],
    ['a repeated header under a second title', withRow(3, ',,,', 'Part two,,,', HEADER), ['skipped-lines']],
    ['a total and a footnote', `${CLEAN}24.25,220,Total,\nSource: a survey\n`, ['skipped-lines']],
    ['a total and an average', `${CLEAN}24.25,220,Total,\n4.04,36.7,Average,\n`, ['skipped-lines']],
    ['a long preamble', '# a comment\n'.repeat(80) + CLEAN, ['title-rows']],
    ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`, ['title-rows']],
  ])('reads the same with %s', async (_, text, codes) => {
    const table = await read(text);
    expect(contentsOf(table)).toEqual(EXPECTED);
    expect(table.rowsRead).toBe(6);
    expect(codesOf(table)).toEqual(codes);
  });

  it('keeps line numbers true across quoted line breaks, blank lines and mixed endings', async () => {
    const table = await read('a,y\r\n"x\r\nz",p\n\rw,q\r"x\nz",p');
    expect([...table.lines]).toEqual([2, 5, 6]);
    expect(contentsOf(table).a).toEqual(['x\nz', 'w', 'x\nz']);
  });

  it('takes a quoted word at the start of an unquoted cell as text', async () => {
    const table = await read('a\ty\n"Big" Al\tp\n5" nail\tq\n"Big" Al\tp\n');
    expect(contentsOf(table).a).toEqual(['"Big" Al', '5" nail', '"Big" Al']);
  });

  it('is not misled by another delimiter inside every row', async () => {
    const table = await read('tags,y\na;b,p\na;c,q\na;b,p\n');
    expect(contentsOf(table).tags).toEqual(['a;b', 'a;c', 'a;b']);
  });

  it('keeps a last row whose label is Total when other rows have it too', async () => {
    expect((await read('sex,n,y\nMale,4,p\nTotal,9,q\nMale,3,p\nTotal,8,q\n')).rowCount).toBe(4);
  });

  it('fills short rows and says where they are', async () => {
    const table = await read('y,a,b\np,1,2\nq,3\np,5,6\n');
    expect(contentsOf(table).b).toEqual([2, null, 6]);
    expect(table.warnings).toMatchObject([{ code: 'short-rows', lines: [3] }]);
  });
});

describe('headers', () => {
  const namesOf = async (text, options?) =>
    (await read(text, options)).columns.map(({ schema }) => schema.name);
  const positional = (count) => times(count, (index) => `Column ${index + 1}`);

  it('names duplicate and empty headers apart', async () => {
    expect(await namesOf('a,a,,a (2),y\n1,2,3,4,p\n5,6,7,8,q\n')).toEqual([
      'a',
      'a (3)',
      'Column 3',
      'a (2)',
      'y',
    ]);
  });

  it.each([
    ['numbers and labels', ROWS.join('\n'), 4],
    ['only numbers', '5.1,3.5,0\n4.9,3,1\n4.7,3.2,0\n', 3],
    ['only words', 'hot,high,no\nhot,low,yes\ncool,high,yes\ncool,low,no\n', 3],
    ['a missing value in the first row', '?,red,3\n2,red,4\n5,blue,6\n7,blue,8\n', 3],
  ])('sees that a file of %s has none', async (_, text, width) => {
    const table = await read(text);
    expect(table.columns.map(({ schema }) => schema.name)).toEqual(positional(width));
    expect(table.rowsRead).toBe(text.trim().split('\n').length);
    expect(codesOf(table)).toEqual(['no-header']);
  });

  it.each([
    ['land,2019,2020', 'a,5.5,3\nb,2,1.5\na,9,4\n'],
    [
      `land,${times(10, (i) => 1960 + i)}`,
      times(4, (row) => `k${row},${times(10, (i) => 7 * i + row)}\n`).join(''),
    ],
    ['0,1,2', '5.5,3,1\n2,1.5,0\n9,4,1\n'],
    ['outlook,play', 'sunny,no\nrainy,yes\nsunny,yes\n'],
  ])('takes %s as one', async (header, rows) => {
    expect(await namesOf(`${header}\n${rows}`)).toEqual(header.split(','));
  });

  it.each([
    ['export details', 'Author,Jane\nSource,web\n\n'],
    ['group names', 'Day,Day\n'],
  ])('finds it under %s in a table of words', async (_, above) => {
    const rows = 'sunny,no\nrainy,yes\nsunny,yes\nrainy,no\n';
    expect(await namesOf(`${above}outlook,play\n${rows}`)).toEqual(['outlook', 'play']);
  });

  it('keeps one that leaves most columns unnamed', async () => {
    expect(await namesOf(',,y\n1,5,p\n1,4,q\n3,4,p\n')).toEqual(['Column 1', 'Column 2', 'y']);
  });

  it('obeys the option either way', async () => {
    expect(await namesOf('7,3\n1,2\n5,4\n', { header: true })).toEqual(['7', '3']);
    expect(await namesOf('a,b\nc,d\nc,e\n', { header: false })).toEqual(positional(2));
  });

  it("aligns R's header, which has no cell above the row numbers", async () => {
    const table = await read('"a","y"\n"1",5,"p"\n"2",3,"q"\n"3",9,"p"\n');
    expect(contentsOf(table)).toEqual({ 'Column 1': [1, 2, 3], a: [5, 3, 9], y: ['p', 'q', 'p'] });
  });

  it('locates each header cell', async () => {
    const places = await locateHeaders(csv('Title\n\nab,"c,\nd",efg\n1,2,p\n3,4,q\n'), {});
    expect([...places]).toEqual([
      ['ab', { line: 3, start: 0, end: 2 }],
      ['c,\nd', { line: 3, start: 3, end: 6 }],
      ['efg', { line: 4, start: 3, end: 6 }],
    ]);
  });
});

describe('encodings', () => {
  const readBytes = (bytes, encoding?) => readTrainingTable({ name: 'data.csv', bytes }, { encoding });
  const legacy = Buffer.from('a,y\n1,p\n2,caf\xe9 \x80\n', 'latin1');

  it.each([
    ['windows1252', legacy],
    ['windows-1252', legacy],
    ['utf16le', Buffer.from('\uFEFFa,y\n1,p\n2,café €\n', 'utf16le')],
    ['utf8bom', Buffer.from('\uFEFFa,y\n1,p\n2,café €\n')],
  ])('decodes %s', async (encoding, bytes) => {
    expect(contentsOf(await readBytes(bytes, encoding))).toEqual({ a: [1, 2], y: ['p', 'café €'] });
  });

  it("accepts VS Code's id for Shift JIS", async () => {
    const table = await readBytes(Buffer.from('a,y\n1,p\n2,\x82\xa0\n', 'latin1'), 'shiftjis');
    expect(contentsOf(table).y).toEqual(['p', 'あ']);
  });

  it('names the line of bytes that do not decode, and the cure', async () => {
    await expect(readBytes(legacy)).rejects.toMatchObject({
      kind: 'encoding',
      message: expect.stringMatching(/Line 3 .* not UTF-8.*--encoding/),
    });
    await expect(readBytes(legacy, 'klingon')).rejects.toMatchObject({ kind: 'usage' });
  });
});

describe('refusals', () => {
  const filler = '1,p\n2,q\n'.repeat(40_000);

  it.each([
    ['an empty file', ' \n\n', /is empty/],
    ['only delimiters', ',,\n,,\n', /is empty/],
    ['only a header', 'a,b,y\n', /no rows of data/],
    ['one column', 'a:b\n1:2\n3:4\n', /only one column.*--delimiter/],
    ['binary data', '\0\x01\x02a\0'.repeat(50), /binary/],
    ['JSON', '[{"a": 1, "y": 2}]', /JSON/],
    ['an unclosed quote', 'a,y\n1,p\n"2,q\n3,p\n', /Line 3 .*quote/],
    ['a quote that swallows rows up to the next one', 'a,y\n1,"p\n2,q\n3,"p"\n4,q\n', /Line 2 .*quote/],
    ['an unclosed quote far down', `a,y\n${filler}3,"p\n${filler}`, /Line 80002 .*quote/],
    ['a row with too many cells', 'a,y\n1,p\n2,q\n3,5,p\n4,q\n', /Line 4 .* 3 cells/],
    ['a huge cell', `a,y\n1,p\n${'x'.repeat(1_000_001)},q\n`, /Line 3 .*too long/],
    ['too many columns', `${times(50_001, (i) => `c${i}`)}\n${times(50_001, () => 1)}\n`, /limit is 50,000/],
    ['too many classes', `a,y\n${times(1001, (i) => `${i % 7},k${i}\n`).join('')}`, /1,000 different values/],
    ['a target with no values', 'a,y\n1,\n2,\n', /"y" has no values/],
  ])('names the cause for %s', async (_, text, message) => {
    await expect(read(text)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });

  it('names a file that is not there', async () => {
    await expect(readTrainingTable({ name: 'no.csv', path: 'no/no.csv' }, {})).rejects.toThrow(
      /no.csv: there is no such/,
    );
  });
});
