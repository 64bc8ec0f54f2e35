import { latestEvaluation } from '../model/evaluation';
import type { Model } from '../model/model';
import { ruleTo } from '../present/rule';
import { segmentTable, type SegmentTable } from '../present/segments';
import { CsvWriter } from './csv/write';

/** A segment, as scripts read it. What a segment lacks is null. */
export interface SegmentRecord {
  segment: string;
  rule: string;
  prediction?: string;
  rows: number;
  rate: number | null;
  interval: [number, number] | null;
  lift: number | null;
  capture: number | null;
  unseenRate?: number | null;
  unseenRows?: number;
}

/** The model's segments, with its latest evaluation for unseen rows. */
export function savedSegments(model: Model, focus?: number): SegmentTable {
  return segmentTable(model, latestEvaluation(model.evaluations, model.trees[0]), focus);
}

export function segmentRecords(model: Model, { rows, unseenNote }: SegmentTable): SegmentRecord[] {
  return rows.map((row) => ({
    segment: row.name,
    rule: ruleTo(model, model.trees[0], row.leaf, 'full'),
    prediction: row.decision,
    rows: row.rows,
    rate: row.rate ?? null,
    interval: row.interval ?? null,
    lift: row.lift ?? null,
    capture: row.capture ?? null,
    unseenRate: unseenNote ? (row.unseen ?? null) : undefined,
    unseenRows: row.unseenRows,
  }));
}

export function toSegmentCsv(model: Model, table = savedSegments(model)): string {
  const records = segmentRecords(model, table).map(({ interval, ...record }) => {
    const { segment, rule, prediction, rows, rate, lift, capture, unseenRate, unseenRows } = record;
    const [low, high] = interval ?? [null, null];
    const fields = { segment, rule, prediction, rows, rate, low, high, lift, capture };
    return Object.entries({ ...fields, unseen_rate: unseenRate, unseen_rows: unseenRows }).filter(
      ([, value]) => value !== undefined,
    );
  });
  return new CsvWriter({ delimiter: ',', newline: '\n' }).lines([
    records[0].map(([name]) => name),
    ...records.map((fields) => fields.map(([, value]) => String(value ?? ''))),
  ]);
}
