export interface FormatSpec {
  title: string;
  detail: string;
  /** The file name's ending, without its dot. */
  extension: string;
  /** Whether it can show a part of the tree: the visible nodes, or those down to a depth. */
  picture?: true;
  /** Whether it predicts. */
  code?: true;
}

// prettier-ignore
const formats = {
  svg: { title: 'SVG', detail: 'A picture like the view, at any size', extension: 'svg', picture: true },
  slide: { title: 'Slide as SVG', detail: 'The finding, and each segment with its rate, at 16:9', extension: 'svg' },
  html: { title: 'HTML report', detail: 'The finding, segments, tree and score in one offline page', extension: 'html' },
  segments: { title: 'Segment table', detail: 'CSV: each leaf with its rule, rate and lift', extension: 'csv' },
  rules: { title: 'Rules', detail: 'One line of text for each leaf', extension: 'txt' },
  python: { title: 'Python', detail: 'predict(row), with no dependencies', extension: 'py', code: true },
  typescript: { title: 'TypeScript', detail: 'predict(row), with no dependencies', extension: 'ts', code: true },
  sql: { title: 'SQL', detail: 'One expression, to score rows inside a database', extension: 'sql', code: true },
  mermaid: { title: 'Mermaid', detail: 'Diagram text for Markdown', extension: 'mmd', picture: true },
  dot: { title: 'Graphviz DOT', detail: 'Diagram text that dot turns into a PDF', extension: 'dot', picture: true },
} satisfies Record<string, FormatSpec>;

export type FormatName = keyof typeof formats;
export const FORMATS: Record<FormatName, FormatSpec> = formats;

/** Each dialect, with the databases that run it. */
export const SQL_DIALECTS = {
  standard: 'PostgreSQL, DuckDB and SQLite',
  sqlite: 'SQLite',
  mysql: 'MySQL and MariaDB',
  spark: 'Spark SQL',
};
export type SqlDialect = keyof typeof SQL_DIALECTS;

/** What code can give besides the prediction. */
export const CODE_EXTRAS = ['segment', 'probabilities'] as const;
export type CodeExtra = (typeof CODE_EXTRAS)[number];

export interface ExportRequest {
  format: FormatName;
  /** For SQL. */
  dialect?: SqlDialect;
  /** For code. `all` is whichever the model can give. */
  with?: CodeExtra[] | 'all';
  /** For a slide, in place of the finding. */
  title?: string;
  /** For any format but code: which of an ensemble's trees, from 1. */
  tree?: number;
  /** For a picture: how many levels of questions to draw. */
  depth?: number;
  /** For a picture: the nodes to draw. */
  visible?: number[];
}
