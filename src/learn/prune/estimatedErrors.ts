import { quantileNormal } from 'vega-statistics';
import { wilsonInterval } from '../../base/intervals';

/** C4.5's upper bound on the errors of a leaf with this many rows and training errors. */
export function errorEstimator(confidence: number): (rows: number, errors: number) => number {
  const z = quantileNormal(1 - confidence);
  const fromOneUp = (rows: number, errors: number): number =>
    errors + 0.5 >= rows ? Math.max(rows, errors) : rows * wilsonInterval((errors + 0.5) / rows, rows, z)[1];
  return (rows, errors) => {
    if (rows === 0) return 0;
    if (errors >= 1) return fromOneUp(rows, errors);
    const withNone = rows * (1 - confidence ** (1 / rows));
    return errors + withNone + errors * (fromOneUp(rows, 1) - 1 - withNone);
  };
}
