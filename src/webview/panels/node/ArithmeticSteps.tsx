import { Fragment, type VNode } from 'preact';
import type { Model } from '../../../model/model';
import type { TreeNode } from '../../../model/node';
import { arithmeticOf, type Division } from '../../../present/arithmetic';

interface Props {
  model: Model;
  node: TreeNode;
  division: Division | undefined;
}

export function ArithmeticSteps({ model, node, division }: Props): VNode {
  const steps = arithmeticOf(model, node, division);
  if (steps.length === 0) return <p class="muted">With no rows there is nothing to work out.</p>;
  return (
    <>
      <p class="muted p-small">
        {division && `For the split on ${model.columns[division.split.column].name}. `}
        {node.weight !== undefined && 'Counts are weights. '}
        Figures are rounded only to show them, so a last digit can differ.
      </p>
      {steps.map(({ title, formula, sums, note }) => (
        <div key={title} class="p-step">
          <h4>{title}</h4>
          <p class="muted p-small">{formula}</p>
          <dl>
            {sums.map(({ label, terms, result }, at) => (
              <Fragment key={at}>
                <dt>{label}</dt>
                <dd>
                  {terms.map((term, place) => (
                    <span key={place}>{term} </span>
                  ))}
                  <strong>= {result}</strong>
                </dd>
              </Fragment>
            ))}
          </dl>
          {note && <p class="muted p-small">{note}</p>}
        </div>
      ))}
    </>
  );
}
