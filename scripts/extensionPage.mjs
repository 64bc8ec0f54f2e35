// VS Code shows an extension's page with no files beside it: only https and data addresses load there.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './shell.mjs';

const { posix } = path;
const FOR_CLONES = /<!-- clone -->[^]*?<!-- \/clone -->\n*|^\|.*\(docs\/development\.md\).*\n/gm;
const CODE = /(^```[^]*?^```)/m;
const LINK = /(!?)\[((?:[^[\]]|\[[^\]]*\])*)\]\((?!https:)([^)\s#]*)(?:#([^)\s]*))?\)/g;

const read = (file) => readFileSync(path.join(root, file), 'utf8').replace(FOR_CLONES, '');
const idOf = (file, heading = '') =>
  `${file}-${heading.replace(/[^\w -]/g, '')}`.toLowerCase().replace(/\W/g, '-');

/** The README and then the pages that it links to, as one page that holds its pictures and links within itself. */
function extensionPage() {
  const linked = Array.from(read('README.md').matchAll(LINK), (link) => link[3]);
  const pages = new Set(['README.md', ...linked.filter((file) => file.endsWith('.md'))]);
  const pictures = new Set();

  const relink = (page) => (_, isPicture, text, address, heading) => {
    const file = address ? posix.join(posix.dirname(page), address) : page;
    if (!isPicture) return pages.has(file) ? `[${text}](#${idOf(file, heading)})` : text;
    pictures.add(file);
    return `![${text}][${idOf(file)}]`;
  };
  const anchor = (page) => (line, marks, heading) =>
    `<a id="${idOf(page, marks === '#' ? '' : heading)}"></a>\n\n${line}`;
  const convert = (page) =>
    read(page)
      .split(CODE)
      .map((part) =>
        CODE.test(part) ? part : part.replace(LINK, relink(page)).replace(/^(#+) (.*)/gm, anchor(page)),
      )
      .join('');
  const text = [...pages].map(convert);
  // By reference, since a picture that two pages show would otherwise be packaged twice.
  const embed = (file) =>
    `[${idOf(file)}]: data:image/png;base64,${readFileSync(path.join(root, file), 'base64')}`;
  return [...text, ...[...pictures].map(embed)].join('\n');
}

writeFileSync(path.join(root, '.extension-page.md'), extensionPage());
