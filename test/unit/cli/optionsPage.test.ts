import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { OPTIONS } from '../../../src/base/options';
import { flagOf, OPTION_NAMES } from '../../../src/cli/flags';

const INTRODUCTION = `# Options

"Train decision tree with options..." lists these by title, and [\`dtree train\`](command-line.md) takes them as flags.
\`dtree predict\` and \`dtree evaluate\` take those under Reading. A flag marked … can be given several times.
[Algorithms](algorithms.md) and [Reading CSV files](reading-csv.md) explain the defaults.

<!-- Made from src/base/options.ts by: npx vitest run test/unit/cli/optionsPage -u -->
`;

function row(name) {
  const { title, help, unset, input, choices = {} } = OPTIONS[name];
  const flag = flagOf(name);
  const flags = input === 'flag' ? `\`${flag}\`, \`${flag.replace('--', '--no-')}\`` : `\`${flag}\``;
  const values = Object.entries(choices).map(([value, meaning]) => `<br>\`${value}\`: ${meaning}`);
  return `| ${title} | ${flags}${input.endsWith('s') ? ' …' : ''} | ${help}${values.join('')} | ${unset} |`;
}

it('keeps docs/options.md in step with the table of options', async () => {
  const groups = [...new Set(OPTION_NAMES.map((name) => OPTIONS[name].group))];
  const sections = groups.map((group) => {
    const rows = OPTION_NAMES.filter((name) => OPTIONS[name].group === group).map(row);
    return [
      `## ${group}`,
      '',
      '| Option | Flag | Meaning | Default |',
      '|---|---|---|---|',
      ...rows,
      '',
    ].join('\n');
  });
  const style = { ...(await resolveConfig('docs/options.md')), parser: 'markdown' };
  await expect(await format([INTRODUCTION, ...sections].join('\n'), style)).toMatchFileSnapshot(
    '../../../docs/options.md',
  );
});
