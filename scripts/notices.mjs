import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const NOTICE_FILE = /^(licen[cs]e|copying|notice|third.?party.?notices)/i;

/** The licence of each package that has code in the bundles, with the notices of what it bundles itself. */
export function thirdPartyNotices(bundledFiles) {
  const folders = new Set(
    bundledFiles.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...folders].sort().map(noticeOf);
  return (
    ['Decision Tree Debugger includes this software.', ...notices].join(`\n\n${'='.repeat(78)}\n\n`) + '\n'
  );
}

function noticeOf(folder) {
  const read = (name) => readFileSync(path.join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
  return [`${name} ${version} (${license})`, ...texts.sort().map(read)].join('\n\n');
}
