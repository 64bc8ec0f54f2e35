import * as vscode from 'vscode';
import { answered, plain } from '../messages';

const COMMON_ENCODINGS = {
  'windows-1252': 'Western European, as Excel saves CSV on Windows',
  'utf-16le': 'Unicode, as Excel saves Unicode Text',
  'utf-16be': 'Unicode, big-endian',
  'utf-8': 'Unicode',
  macintosh: 'Western European, from older Macs',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
};

export async function pickEncoding(fileName: string, failed: string): Promise<string> {
  const items = Object.entries(COMMON_ENCODINGS)
    .filter(([label]) => label !== failed)
    .map(([label, description]) => ({ label, description }));
  const options = {
    title: plain(`${fileName} is not ${failed} text`),
    placeHolder: 'Choose the encoding that it was saved in',
    matchOnDescription: true,
  };
  return (await answered(vscode.window.showQuickPick(items, options))).label;
}
