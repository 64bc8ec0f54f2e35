import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sum } from '../../base/arrays';
import { formatShift, formatTotal } from '../../present/libraries/outputs';
import type { Why } from '../../present/libraries/protocol';
import { countOf, formatCount } from '../../present/numbers';
import { IconButton } from '../Icon';
import { Marker, Plot } from '../panels/charts/Plot';
import { Panel, Section } from '../panels/controls';

const FIRST_PARTS = 9;

interface Props {
  why: Why;
  onTree: (tree: number) => void;
  onClose: () => void;
}

/** How a row gets from the average answer to its own: by column, and for an ensemble by tree. */
export function WhyPanel({ why, onTree, onClose }: Props): VNode {
  const { title, answer, scale, trees, step } = why;
  const total = trees && (
    <Section title="Running total" aside={step && <strong role="status">{step.caption}</strong>}>
      <RunningTotal why={why} running={trees.running} />
    </Section>
  );
  return (
    <aside
      class={step ? 'view-side l-stepping' : 'view-side'}
      aria-label="Why this answer?"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="view-tabs l-why-head">
        <h2>
          {title}: {answer}
        </h2>
        {!step && <IconButton icon="close" label="Close the explanation" onClick={onClose} />}
      </div>
      <div class="view-side-body" tabIndex={0}>
        <Panel>
          {step && total}
          <Section title="Why this answer?">
            <p class="muted p-small">What each value does to the {scale.name}.</p>
            <Waterfall why={why} />
          </Section>
          {trees && (
            <Section title="Most influential trees">
              <p class="muted p-small">Against what each gives an average row.</p>
              <ul class="l-leading">
                {trees.leading.map(({ tree, lift }) => (
                  <li key={tree}>
                    <button class="link" onClick={() => onTree(tree)}>
                      Tree {formatCount(tree + 1)}
                    </button>
                    <span>{formatShift(scale, lift)}</span>
                  </li>
                ))}
              </ul>
            </Section>
          )}
          {!step && total}
        </Panel>
      </div>
    </aside>
  );
}

function Waterfall({ why: { parts, base, total, scale } }: { why: Why }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const rest = showsAll || parts.length <= FIRST_PARTS + 1 ? [] : parts.slice(FIRST_PARTS);
  const rows = parts.slice(0, parts.length - rest.length);
  if (rest.length > 0) rows.push({ name: '', value: '', amount: sum(rest.map(({ amount }) => amount)) });
  const ends = [base];
  for (const { amount } of rows) ends.push(ends[ends.length - 1] + amount);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const across = (value: number): number => 1 + (98 * (value - low)) / (high - low || 1);
  const upright = (value: number, style: string): VNode => (
    <line class={style} x1={`${across(value)}%`} x2={`${across(value)}%`} y1="0" y2="100%" />
  );
  const end = (label: string, value: number): VNode => (
    <tr class="l-end">
      <th scope="row">{label}</th>
      <td>
        <svg aria-hidden="true">{upright(value, 'l-post')}</svg>
      </td>
      <td>{formatTotal(scale, value)}</td>
    </tr>
  );
  return (
    <table class="l-waterfall l-parts">
      <tbody>
        {end('Average row', base)}
        {rows.map(({ name, value, amount }, at) => (
          <tr key={name}>
            <th scope="row" title={name && `${name} = ${value}`}>
              {name ? (
                <>
                  <span>{name}</span> <span class="muted p-small">= {value}</span>
                </>
              ) : (
                <button class="link" onClick={() => setShowsAll(true)}>
                  {countOf(rest.length, 'other column')}
                </button>
              )}
            </th>
            <td>
              <svg aria-hidden="true">
                {upright(ends[at], 'p-axis')}
                <rect
                  class={amount > 0 ? 'l-up' : 'l-down'}
                  x={`${across(Math.min(ends[at], ends[at + 1]))}%`}
                  width={`${Math.max(0.5, Math.abs(across(ends[at + 1]) - across(ends[at])))}%`}
                  y="20%"
                  height="60%"
                />
                {upright(ends[at + 1], 'p-axis')}
              </svg>
            </td>
            <td>{formatShift(scale, amount)}</td>
          </tr>
        ))}
        {end('This row', total)}
      </tbody>
    </table>
  );
}

function RunningTotal({ why: { scale, step }, running }: { why: Why; running: number[] }): VNode {
  const [min, max] = [Math.min, Math.max].map((pick) => running.reduce((a, b) => pick(a, b)));
  return (
    <Plot
      label={`The ${scale.name} after each tree, from ${formatTotal(scale, running[0])} to ${formatTotal(scale, running[running.length - 1])}.`}
      x={{ min: 0, max: running.length - 1, kind: 'whole', title: 'Trees added' }}
      y={{
        min,
        max: max > min ? max : min + 1,
        kind: scale.isShare ? 'percent' : undefined,
        title: scale.name,
      }}
      height={80}
    >
      {(frame) => (
        <>
          <path
            class="p-line"
            d={`M${running.map((value, at) => `${frame.x(at)},${frame.y(value)}`).join('L')}`}
          />
          {step && <Marker frame={frame} value={step.added} />}
          {step && (
            <circle class="p-ring" r={3.5} cx={frame.x(step.added)} cy={frame.y(running[step.added])} />
          )}
        </>
      )}
    </Plot>
  );
}
