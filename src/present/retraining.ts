import { countOf, formatCount } from './numbers';
import { METRICS, type Headline } from './scores';

export interface Outcome {
  target: string;
  leaves: number;
  score?: Pick<Headline, 'metric' | 'value'>;
}

function was(before: string, after: string): string {
  return before === after ? ' (as before)' : ` (was ${before})`;
}

/** "Retrained to 3 leaves (was 5), accuracy 95% (was 96%)" */
export function describeRetraining(before: Outcome, after: Outcome): string {
  const size =
    countOf(after.leaves, 'leaf', 'leaves') + was(formatCount(before.leaves), formatCount(after.leaves));
  if (!after.score) return `Retrained to ${size}, with no score`;
  const { name: metric, format } = METRICS[after.score.metric];
  const figure = format(after.score.value);
  const earlier =
    before.target === after.target && before.score?.metric === after.score.metric && before.score;
  return `Retrained to ${size}, ${metric} ${figure}${earlier ? was(format(earlier.value), figure) : ''}`;
}
