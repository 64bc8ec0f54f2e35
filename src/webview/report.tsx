import { render } from 'preact';
import { parseModel } from '../model/file/read';
import { startDrawing } from './canvas/startDrawing';
import { Report } from './report/Report';
import './styles.css';
import './report/report.css';

const model = parseModel(document.getElementById('model')?.textContent ?? '');
void startDrawing().then((draw) =>
  render(<Report {...{ model, draw }} />, document.getElementById('root') as HTMLElement),
);
