import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RowPage } from '../../../explain/types';
import type { Model } from '../../../model/model';
import { formatCount, formatPercent } from '../../../present/numbers';
import { linkOfRows, type HostApi, type ListedRows } from '../../../present/protocol';
import { FromHost } from './FromHost';

interface Props {
  model: Model;
  /** A new object starts again from the first page. */
  selection: ListedRows;
  host: HostApi;
  /** The columns that brought these rows together. */
  leading?: readonly string[];
  empty?: string;
}

const PAGE_SIZE = 10;
const MOST_COLUMNS = 60;
const PREDICTED = -1;
/** What the tree that was tested said, if that was another. */
const TESTED = -2;

/** The target, the leading columns, the prediction, and then the rest in the file's order. */
function columnsToShow(header: readonly string[], first: readonly string[], answers: number[]): number[] {
  const places = first.map((name) => header.indexOf(name)).filter((place) => place >= 0);
  return [...new Set([...places, ...answers, ...header.keys()])].slice(0, MOST_COLUMNS + answers.length);
}

/** Rows of a file, a page at a time. */
export function RowTable({
  model,
  selection,
  host,
  leading = [],
  empty = 'There are no such rows.',
}: Props): VNode {
  const [place, setPlace] = useState({ selection, offset: 0 });
  const offset = place.selection === selection ? place.offset : 0;
  const link = linkOfRows(selection);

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

  function draw({ total, header, rows, tested }: RowPage): VNode {
    if (total === 0) return <p class="muted">{empty}</p>;
    const columns = columnsToShow(
      header,
      [model.columns[model.target].name, ...leading],
      tested ? [TESTED, PREDICTED] : [PREDICTED],
    );
    const titleOf = (column: number): string =>
      column === TESTED
        ? 'In the test'
        : column !== PREDICTED
          ? header[column]
          : tested
            ? 'This tree'
            : 'Predicted';
    const spread = rows.some(({ share }) => share < 1);
    return (
      <>
        {tested && (
          <p class="muted p-small">
            In the test, a tree that had not seen these rows said {tested.prediction}. This tree learned from
            them, and gets {formatCount(tested.rightHere)} of {formatCount(total)} right.
          </p>
        )}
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
                {columns.map((column) => (
                  <th key={column} scope="col" title={titleOf(column)}>
                    {titleOf(column) || <span class="sr-only">Unnamed</span>}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ line, cells, prediction, wrong, share }) => (
                <tr key={line} onClick={() => host.revealRow({ line, cells }, link)}>
                  <th scope="row">
                    <button class="link" aria-label={`Go to line ${line}`}>
                      {line}
                    </button>
                  </th>
                  {spread && <td>{formatPercent(share)}</td>}
                  {columns.map((column, at) => {
                    const text =
                      column === TESTED
                        ? tested?.prediction
                        : column === PREDICTED
                          ? prediction
                          : cells[column];
                    return (
                      <td key={column} title={text}>
                        {text}
                        {wrong && (tested ? column === PREDICTED : at === 0) && (
                          <span
                            class="p-wrong"
                            role="img"
                            aria-label="wrong"
                            title={`Predicted ${prediction}`}
                          >
                            {' '}
                            ✗
                          </span>
                        )}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        {header.length > MOST_COLUMNS && (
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
