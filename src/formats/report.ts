import { fileNameOf } from '../model/evaluation';
import { shownColumns } from '../model/file/keptColumns';
import { serializeModel } from '../model/file/write';
import type { Model } from '../model/model';
import { escapeXml } from '../present/picture/marks';

export interface ReportAssets {
  /** The bundled report page: dist/mermaid.js, then dist/report.js. */
  script: string;
  /** Its style sheet, dist/report.css. */
  styles: string;
}

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** One HTML file that draws the model with the view's own code, and can load nothing else. */
export function toReport(model: Model, { script, styles }: ReportAssets): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Decision tree for ${escapeXml(model.columns[model.target].name)}</title>
<style>${styles}</style>
</head>
<body class="report">
<div id="root"><noscript>This report needs JavaScript to draw the tree.</noscript></div>
<script type="application/json" id="model">${serializeModel(shareable(model)).replaceAll('<', '\\u003c')}</script>
<script>${script.replace(/<(?=\/script|!--)/gi, '\\x3c')}</script>
</body>
</html>
`;
}

/** A report is passed around, so it drops what it does not show: folders, options, and labels that no split names. */
function shareable(model: Model): Model {
  const { training } = model;
  return {
    ...model,
    training: training && {
      ...training,
      options: { weight: training.options.weight },
      data: { ...training.data, path: training.data.path.replace(/.*\//s, '') },
    },
    edits: undefined,
    evaluations: model.evaluations?.map((evaluation) => ({
      ...evaluation,
      data: { ...evaluation.data, path: fileNameOf(evaluation) },
    })),
    columns: shownColumns(model),
  };
}
