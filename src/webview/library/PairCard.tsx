import type { VNode } from 'preact';
import type { Interaction } from '../../explain/overview/overview';
import { formatShift, type Scale } from '../../present/libraries/outputs';
import type { ColumnSchema } from '../../table/columnSchema';
import { cutWords } from './EffectCard';

interface Props {
  columns: readonly ColumnSchema[];
  pair: Interaction;
  scale: Scale;
  /** The largest cell of any pair, so that every card has one scale. */
  largest: number;
}

function labelsOf({ levels }: ColumnSchema, at: readonly number[]): string[] {
  if (levels) return at.map((level) => levels[level]);
  return [...at.map((cut) => `to ${cutWords(cut)}`), 'higher'];
}

/** Where two columns together raise or lower the answer more than their own effects say. */
export function PairCard({ columns, pair, scale, largest }: Props): VNode {
  const [first, second] = pair.columns.map((column) => columns[column]);
  const [rows, cells] = [labelsOf(first, pair.at[0]), labelsOf(second, pair.at[1])];
  const title = `${first.name} × ${second.name}`;
  return (
    <article class="l-card" aria-label={title}>
      <div class="p-heading">
        <h4>{title}</h4>
        <span class="muted l-share" title="The typical size of their joint effect">
          ±{formatShift(scale, pair.strength).slice(1)}
        </span>
      </div>
      <table class="l-grid">
        <tbody>
          {pair.grid.map((row, down) => (
            <tr key={down}>
              <th scope="row" title={`${first.name}: ${rows[down]}`}>
                {rows[down]}
              </th>
              {row.map((amount, across) => (
                <td
                  key={across}
                  class={amount > 0 ? 'l-up' : 'l-down'}
                  style={{ '--strength': `${Math.round((85 * Math.abs(amount)) / largest)}%` }}
                  title={`${first.name} ${rows[down]}, ${second.name} ${cells[across]}: ${formatShift(scale, amount)}`}
                >
                  {Math.abs(amount) > largest / 5 && (amount > 0 ? '+' : '−')}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td />
            {cells.map((label) => (
              <th key={label} scope="col" title={`${second.name}: ${label}`}>
                <span>{label}</span>
              </th>
            ))}
          </tr>
        </tfoot>
      </table>
      <p class="muted p-small view-clipped">
        {first.name} down, {second.name} across
      </p>
    </article>
  );
}
