import { render } from 'preact';
import type { Model } from '../model/schema';
import { startDrawing } from './canvas/startDrawing';
import { Report } from './report/Report';
import './styles.css';
import './report/report.css';

const model = JSON.parse(document.getElementById('model')?.textContent ?? '') as Model;
void startDrawing().then((draw) =>
  render(<Report {...{ model, draw }} />, document.getElementById('root') as HTMLElement),
);
