import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RowPage, RowSelection } from '../../../explain/types';
import type { Model } from '../../../model/model';
import { formatCount, formatPercent } from '../../../present/numbers';
import type { HostApi } from '../../../present/protocol';
import { FromHost } from './FromHost';

interface Props {
  model: Model;
  /** A new object starts again from the first page. */
  selection: RowSelection;
  host: HostApi;
  empty?: string;
}

const PAGE_SIZE = 10;
const MOST_COLUMNS = 60;

/** The columns to show: the target first, beside the prediction, then the file's order. */
function columnsToShow(header: readonly string[], target: string): number[] {
  const first = header.indexOf(target);
  const others = [...header.keys()].filter((column) => column !== first);
  return (first < 0 ? others : [first, ...others]).slice(0, MOST_COLUMNS);
}

/** Rows of a file, a page at a time. */
export function RowTable({ model, selection, host, empty = 'There are no such rows.' }: Props): VNode {
  const [place, setPlace] = useState({ selection, offset: 0 });
  const offset = place.selection === selection ? place.offset : 0;
  const file = selection.kind === 'confusion' && selection.of === 'evaluation' ? 'evaluation' : 'training';

  const turn = (label: string, sign: string, to: number, possible: boolean): VNode => (
    <button
      class="secondary"
      aria-label={label}
      title={label}
      aria-disabled={!possible}
      onClick={() => possible && setPlace({ selection, offset: to })}
    >
      {sign}
    </button>
  );

  function draw({ total, header, rows }: RowPage): VNode {
    if (total === 0) return <p class="muted">{empty}</p>;
    const columns = columnsToShow(header, model.columns[model.target].name);
    const spread = rows.some(({ share }) => share < 1);
    return (
      <>
        <div class="p-buttons p-pager">
          {turn('Previous page', '‹', offset - PAGE_SIZE, offset > 0)}
          {turn('Next page', '›', offset + PAGE_SIZE, offset + PAGE_SIZE < total)}
          <span class="muted" role="status">
            {formatCount(offset + 1)}–{formatCount(offset + rows.length)} of {formatCount(total)}
          </span>
          <button class="link" onClick={() => host.openRows(selection)}>
            Open as CSV
          </button>
        </div>
        <div class="p-scroll">
          <table class="p-table p-rows">
            <thead>
              <tr>
                <th scope="col">Line</th>
                {spread && <th scope="col">Share</th>}
                <th scope="col">Predicted</th>
                {columns.map((column) => (
                  <th key={column} scope="col" title={header[column]}>
                    {header[column] || <span class="sr-only">Unnamed</span>}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ line, cells, prediction, wrong, share }) => (
                <tr key={line} onClick={() => host.revealLine(line, file)}>
                  <th scope="row">
                    <button class="link" aria-label={`Go to line ${line}`}>
                      {line}
                    </button>
                  </th>
                  {spread && <td>{formatPercent(share)}</td>}
                  <td title={prediction}>
                    {wrong && (
                      <span class="p-wrong" role="img" aria-label="wrong">
                        ✗{' '}
                      </span>
                    )}
                    {prediction}
                  </td>
                  {columns.map((column) => (
                    <td key={column} title={cells[column]}>
                      {cells[column]}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        {header.length > columns.length && (
          <p class="muted p-small">Open as CSV to see all {formatCount(header.length)} columns.</p>
        )}
      </>
    );
  }

  return (
    <FromHost
      host={host}
      ask={() => host.rows(selection, offset, PAGE_SIZE)}
      about={[model, selection, offset]}
      waiting="Reading the rows…"
    >
      {draw}
    </FromHost>
  );
}
