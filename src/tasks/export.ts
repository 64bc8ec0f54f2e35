import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../base/errors';
import { PYTHON } from '../formats/code/program/python';
import { toProgram } from '../formats/code/program/toProgram';
import { TYPESCRIPT } from '../formats/code/program/typescript';
import { toSql } from '../formats/code/sql/toSql';
import { extrasOf } from '../formats/code/totals';
import { toDot } from '../formats/dot';
import { CODE_EXTRAS, FORMATS, type ExportRequest } from '../formats/exportFormats';
import { toReport } from '../formats/report';
import { toRules } from '../formats/rules';
import { toSegmentCsv } from '../formats/segmentTable';
import type { Model } from '../model/model';
import { memberOf } from '../present/libraries/outputs';
import { toMermaid } from '../present/picture/mermaidText';
import { toSvg } from '../present/picture/svg';
import { toSlide } from '../present/slide/slide';
import type { Exported } from '../present/visible';

/** Writes a model in a format. `root` is the package's folder, where the report's script and styles are. */
export async function exportTree(whole: Model, request: ExportRequest, root: string): Promise<Exported> {
  checkRequest(request);
  const model = partToExport(whole, request);
  const extras =
    request.with === 'all' ? extrasOf(model) : CODE_EXTRAS.filter((extra) => request.with?.includes(extra));
  switch (request.format) {
    case 'svg':
      return toSvg(model, request);
    case 'slide':
      return toSlide(model, request.title);
    case 'segments':
      return { text: toSegmentCsv(model) };
    case 'mermaid':
      return toMermaid(model, request);
    case 'dot':
      return toDot(model, request);
    case 'html': {
      const [mermaid, page, styles] = await Promise.all(
        ['mermaid.js', 'report.js', 'report.css'].map((file) => readFile(join(root, 'dist', file), 'utf8')),
      );
      return { text: toReport(model, { script: mermaid + page, styles }) };
    }
    case 'rules':
      return { text: toRules(model) };
    case 'python':
      return { text: toProgram(model, PYTHON, extras) };
    case 'typescript':
      return { text: toProgram(model, TYPESCRIPT, extras) };
    case 'sql':
      return { text: toSql(model, request.dialect ?? 'standard', extras) };
  }
}

/** Only code can hold a whole ensemble. */
function partToExport(model: Model, { format, tree }: ExportRequest): Model {
  const { code, title } = FORMATS[format];
  const count = model.trees.length;
  if (model.combine ? code && tree === undefined : (tree ?? 1) === 1) return model;
  if (format === 'slide' || format === 'segments') {
    throw new InputError(
      'usage',
      `${title} is of one tree's segments. Summarise the model as one tree first.`,
    );
  }
  if (code) throw new InputError('usage', `${title} holds the whole model, so it takes no --tree.`);
  if (tree !== undefined && tree <= count) return memberOf(model, tree - 1);
  throw new InputError('usage', `${title} shows one tree. Choose it with --tree, from 1 to ${count}.`);
}

function checkRequest({ format, dialect, depth, title, with: extras = [] }: ExportRequest): void {
  if (extras.length > 0 && !FORMATS[format].code)
    throw new InputError('usage', 'Only Python, TypeScript and SQL can give segments and probabilities.');
  if (dialect && format !== 'sql') throw new InputError('usage', 'A dialect applies only to SQL.');
  if (title !== undefined && format !== 'slide')
    throw new InputError('usage', 'A title applies only to a slide.');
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
