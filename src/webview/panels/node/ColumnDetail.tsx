import type { VNode } from 'preact';
import type { ColumnPicture, Rival } from '../../../explain/types';
import type { Model } from '../../../model/model';
import type { NodePath } from '../../../model/tree';
import type { Division } from '../../../present/arithmetic';
import type { HostApi } from '../../../present/protocol';
import { FromHost } from '../host/FromHost';
import { BranchBars, CategoryBars } from './BarRows';
import { NumberPicture } from './NumberPicture';
import type { SplitForm } from './useSplitForm';

interface Props {
  model: Model;
  path: NodePath;
  host: HostApi;
  rival: Rival;
  division: Division | undefined;
  form: SplitForm;
}

/** The picked column's picture. */
export function ColumnDetail({ model, path, host, rival, division, form }: Props): VNode {
  const column = model.columns[rival.column];
  const draw = (picture: ColumnPicture): VNode =>
    picture.kind === 'categories' ? (
      <CategoryBars model={model} picture={picture} division={division} />
    ) : (
      <>
        <NumberPicture
          {...{ model, picture, division }}
          typed={form.typed}
          onPickCut={(cut) => form.setCut?.(cut)}
        />
        {division && <BranchBars model={model} division={division} missing={picture.missing} />}
      </>
    );

  return (
    <div class="p-detail">
      <h4>{column.name}</h4>
      <FromHost
        host={host}
        ask={(ticket) => host.picture(path, rival.column, ticket)}
        about={[rival]}
        waiting="Drawing the column…"
      >
        {draw}
      </FromHost>
    </div>
  );
}
