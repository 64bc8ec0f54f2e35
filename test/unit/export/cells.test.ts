import { describe, it } from 'vitest';
import { Predictor } from '../../../src/model/predictor';
import { cellReader } from '../../../src/table/cellReader';
import { READINGS } from './readings';
import { expectRows, TARGETS, useRunners } from './runners';

useRunners();

const REFUSAL = /Cannot read|integer overflow/;

describe.each(TARGETS)('$name', ({ run, dialect }) => {
  it.each(READINGS)('reads $kind as the tree does, or stops', async ({ model, read, programs, others }) => {
    const predictor = new Predictor(model.trees[0]);
    const valueOf = cellReader(model.columns[0]);
    const answer = (cell) => [predictor.predict(() => valueOf(cell) ?? NaN).value];
    const runOn = (cells) =>
      run({ model, columns: [{ name: 'x', type: 'category' }], rows: cells.map((cell) => [cell]) });
    const named = (cells, rows) => rows.map((row, at) => [cells[at], ...row]);

    const sure = dialect ? read : [...read, ...programs];
    expectRows(named(sure, await runOn(sure)), named(sure, sure.map(answer)));
    for (const cell of dialect ? [...programs, ...others] : others) {
      const rows = await runOn([cell]).catch((error) => {
        if (!REFUSAL.test(error.message) && !error.message.includes(cell)) throw error;
      });
      if (rows) expectRows(rows, [answer(cell)], cell);
    }
  });
});
