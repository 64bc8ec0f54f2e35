import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../engine/errors';
import type { Model } from '../engine/model/schema';
import { toProgram } from '../export/code/program';
import { PYTHON } from '../export/code/python';
import { toSql } from '../export/code/sql';
import { TYPESCRIPT } from '../export/code/typescript';
import { toDot } from '../export/dot';
import { FORMATS, type Exported, type ExportRequest } from '../export/formats';
import { toMermaid } from '../export/picture/mermaidText';
import { toReport } from '../export/picture/report';
import { toSvg } from '../export/picture/svg';
import { toRules } from '../export/rules';

/** Writes a model in a format. `root` is the package's folder, where the report's script and styles are. */
export async function exportTree(model: Model, request: ExportRequest, root: string): Promise<Exported> {
  checkRequest(request);
  switch (request.format) {
    case 'svg':
      return toSvg(model, request);
    case 'mermaid':
      return toMermaid(model, request);
    case 'dot':
      return toDot(model, request);
    case 'html': {
      const [script, styles] = await Promise.all(
        ['report.js', 'report.css'].map((file) => readFile(join(root, 'dist', file), 'utf8')),
      );
      return { text: toReport(model, { script, styles }) };
    }
    case 'rules':
      return { text: toRules(model) };
    case 'python':
      return { text: toProgram(model, PYTHON) };
    case 'typescript':
      return { text: toProgram(model, TYPESCRIPT) };
    case 'sql':
      return { text: toSql(model, request.dialect ?? 'standard') };
  }
}

function checkRequest({ format, dialect, depth }: ExportRequest): void {
  if (dialect && format !== 'sql') throw new InputError('usage', 'A dialect applies only to SQL.');
  if (depth === undefined) return;
  if (!FORMATS[format].picture) {
    throw new InputError(
      'usage',
      `A depth applies only to pictures: ${FORMATS[format].title} holds the whole tree.`,
    );
  }
  if (!Number.isInteger(depth) || depth < 0)
    throw new InputError('usage', 'Depth must be a whole number from 0 up.');
}
