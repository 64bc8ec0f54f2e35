import type { Change, Counterfactual } from '../explain/counterfactual';
import type { Model } from '../model/model';
import type { ColumnSchema } from '../table/columnSchema';
import { listOf } from './conditions';
import { answerLabel } from './explain';
import { formatCut, formatValue } from './numbers';

function describeTarget(column: ColumnSchema, { low, high, only, from, to }: Change): string {
  if (only !== undefined) return Number.isNaN(only) ? 'left blank' : `set to ${formatValue(column, only)}`;
  const [over, upTo] = column.type === 'date' ? ['after', 'on or before'] : ['above', 'at or below'];
  const bounds = [
    ...(low === undefined ? [] : [`${over} ${formatCut(column, low)}`]),
    ...(high === undefined ? [] : [`${upTo} ${formatCut(column, high)}`]),
  ];
  // The bound that the value has to cross comes first.
  if (to < from) bounds.reverse();
  return bounds.length === 2 ? `${bounds[0]} (but ${bounds[1]})` : (bounds[0] ?? 'with any value');
}

/** "petal_width above 1.75 makes it virginica". */
export function describeChange(model: Model, { changes, prediction }: Counterfactual): string {
  const steps = changes.map((change) => {
    const column = model.columns[change.column];
    return `${column.name} ${describeTarget(column, change)}`;
  });
  return `${listOf(steps, 'and')} ${steps.length > 1 ? 'make' : 'makes'} it ${answerLabel(model, prediction)}`;
}
