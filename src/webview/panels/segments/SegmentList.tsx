import { Fragment, type VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Model } from '../../../model/model';
import { countOf } from '../../../present/numbers';
import { rateColours } from '../../../present/picture/colouring';
import type { HostApi } from '../../../present/protocol';
import { ruleTo } from '../../../present/rule';
import {
  segmentColumns,
  type SegmentColumn,
  type SegmentRow,
  type SegmentTable,
} from '../../../present/segments';
import { useShortList } from '../longLists';
import { SegmentEditor } from './SegmentEditor';

interface Props {
  model: Model;
  table: SegmentTable;
  /** The selected node. The segments under it are marked. */
  node?: number;
  host?: HostApi;
  onSelect?: (node: number) => void;
}

const FIRST_ROWS = { panel: 12, report: 200 };

function compare(a: number | string | undefined, b: typeof a): number {
  if (typeof a === 'string' && typeof b === 'string') return b.localeCompare(a, 'en', { numeric: true });
  return Number(a ?? -Number.MAX_VALUE) - Number(b ?? -Number.MAX_VALUE);
}

/** A row for each leaf, with its rule on a line below. */
export function SegmentList({ model, table, node = 0, host, onSelect }: Props): VNode {
  const [tree] = model.trees;
  const [order, setOrder] = useState<{ by: string; reversed: boolean }>();
  const columns = useMemo(() => segmentColumns(model, table), [table]);
  const { colourOf } = useMemo(() => rateColours(tree, table.focus), [table]);
  const by = columns.find(({ name }) => name === order?.by);
  const sorted = useMemo(
    () =>
      by
        ? table.rows.toSorted((a, b) => compare(by.key(b), by.key(a)) * (order?.reversed ? -1 : 1))
        : table.rows,
    [table, order],
  );
  const { shown, more } = useShortList(sorted, FIRST_ROWS[host ? 'panel' : 'report']);
  const picked = sorted.find(({ leaf }) => leaf === node);
  if (picked && !shown.includes(picked)) shown.push(picked);
  const element = useRef<HTMLTableElement>(null);
  useEffect(() => element.current?.querySelector('.p-picked')?.scrollIntoView({ block: 'nearest' }), [node]);

  const heading = ({ name, hint, key }: SegmentColumn): VNode => {
    const isUp = (typeof key(sorted[0]) === 'string') !== order?.reversed;
    return (
      <th
        key={name}
        scope="col"
        title={hint}
        aria-sort={order?.by === name ? (isUp ? 'ascending' : 'descending') : undefined}
      >
        <button onClick={() => setOrder({ by: name, reversed: order?.by === name && !order.reversed })}>
          {name}
        </button>
      </th>
    );
  };
  const lines = (row: SegmentRow): VNode => (
    <tbody
      key={row.leaf}
      class={node > 0 && row.leaf >= node && row.leaf < tree.end[node] ? 'p-picked' : undefined}
      onClick={() => row.leaf !== node && onSelect?.(row.leaf)}
    >
      <tr>
        <th scope="row">
          <div class="p-segment-name">
            <span
              class="swatch"
              style={{ background: row.rate === undefined ? undefined : colourOf(row.rate) }}
            />
            {onSelect ? <button aria-current={row.leaf === node}>{row.name}</button> : row.name}
          </div>
        </th>
        {columns.slice(1).map(({ name, cell }) => (
          <td
            key={name}
            class={name === 'Rate' || name === 'Mean' ? 'p-name' : undefined}
            title={
              name === 'Unseen' && row.unseenRows !== undefined ? countOf(row.unseenRows, 'row') : undefined
            }
          >
            {cell(row) ?? '–'}
          </td>
        ))}
      </tr>
      <tr>
        <td class="p-segment-rule muted p-small" colSpan={columns.length}>
          <div>{ruleTo(model, tree, row.leaf, 'full')}</div>
          {host && row === picked && <SegmentEditor {...{ model, host }} leaf={node} />}
        </td>
      </tr>
    </tbody>
  );
  return (
    <Fragment>
      <div class="p-scroll">
        <table class="p-table p-segments" aria-label={`Segments by ${table.title}`} ref={element}>
          <thead>
            <tr>{columns.map(heading)}</tr>
          </thead>
          {shown.map(lines)}
        </table>
      </div>
      {more}
      {table.unseenNote && <p class="muted p-small">{table.unseenNote}</p>}
    </Fragment>
  );
}
