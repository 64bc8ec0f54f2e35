// The real view in plain Chromium, in VS Code's colours, talking to the real worker. Build first.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createBirpc } from 'birpc';
import { launchBrowser } from '../../scripts/browser.mjs';
import { root } from '../../scripts/shell.mjs';
import { Host } from './host.mjs';

const { kinds, ...variables } = JSON.parse(readFileSync(path.join(root, 'test/data/themes.json'), 'utf8'));
const BODY_CLASSES = {
  light: 'vscode-light',
  dark: 'vscode-dark',
  highContrast: 'vscode-high-contrast',
  highContrastLight: 'vscode-high-contrast-light vscode-high-contrast',
};
const urlOf = (file) => pathToFileURL(path.join(root, file)).href;

/** As in VS Code, a message is JSON, but for its typed arrays. */
function pack(message) {
  const arrays = [];
  const json = JSON.stringify(message, (_, value) =>
    ArrayBuffer.isView(value) ? { $array: arrays.push(value) - 1 } : value,
  );
  return [json, arrays];
}

function unpack([json, arrays]) {
  return JSON.parse(json, (_, value) => (value?.$array === undefined ? value : arrays[value.$array]));
}

const VSCODE_API = `
  window.fromHost = (packed) => window.postMessage((${unpack})(packed), '*');
  window.acquireVsCodeApi = () => ({
    postMessage: (message) => void toHost((${pack})(message)),
    getState: () => JSON.parse(sessionStorage.state ?? 'null') ?? undefined,
    setState: (state) => (sessionStorage.state = JSON.stringify(state)),
  });`;

let browser;
const views = new Set();

class OpenView {
  /** What the page has thrown. */
  errors = [];

  constructor(page, host, theme) {
    Object.assign(this, { page, host, theme });
    page.on('pageerror', (error) => this.errors.push(error.message));
    views.add(this);
  }

  /** Loads the page afresh, as VS Code does when a hidden tab is shown. */
  async load() {
    await this.page.goto(urlOf('test/view/page.html'));
    await this.setTheme(this.theme);
    await this.page.addScriptTag({ url: urlOf('dist/webview.js') });
    await this.page.locator('g.node, [role="alert"], .l-card').first().waitFor();
  }

  /** `light`, `dark`, `highContrast` or `highContrastLight`. */
  async setTheme(kind) {
    this.theme = kind;
    const style = Object.entries(variables)
      .map(([name, values]) => [name, values[kinds.indexOf(kind)]])
      .flatMap(([name, value]) => (value === null ? [] : `${name}: ${value}`));
    await this.page.evaluate(
      ([style, classes]) => {
        globalThis.document.documentElement.style.cssText = style;
        globalThis.document.body.className = classes;
      },
      [style.join(';'), `${BODY_CLASSES[kind]} vscode-reduce-motion`],
    );
  }

  /** Writes test-results/NAME.png, and returns its path. */
  async screenshot(name) {
    const file = path.join(root, 'test-results', `${name}.png`);
    await this.page.screenshot({ path: file });
    return file;
  }

  async close() {
    views.delete(this);
    await this.page.close();
    this.host.close();
  }
}

/**
 * Shows a tree: `model`, a model's text, or else the one that `options` train.
 * The training file is at the path `csv`, or has the content `text`.
 */
export async function openView({ csv, text, options = {}, model, theme = 'light', size, scale }) {
  const host = new Host(csv ? { name: path.basename(csv), path: csv } : text && { name: 'data.csv', text });
  // The size of the editor in a window of 1400 by 900.
  const viewport = size ?? { width: 1050, height: 800 };
  const opening = (browser ??= launchBrowser()).then((it) =>
    it.newPage({ viewport, deviceScaleFactor: scale }),
  );
  const [prepared] = await Promise.allSettled([model === undefined ? host.train(options) : host.open(model)]);
  const page = await opening;
  const view = new OpenView(page, host, theme);
  if (prepared.status === 'rejected') throw prepared.reason;
  let receive;
  host.view = createBirpc(host.api, {
    // A page that is closing or reloading misses its messages.
    post: (message) => page.evaluate((packed) => globalThis.fromHost(packed), pack(message)).catch(() => {}),
    on: (listener) => (receive = listener),
    timeout: -1,
  });
  await page.exposeFunction('toHost', (packed) => void receive(unpack(packed)));
  await page.addInitScript(VSCODE_API);
  await view.load();
  return view;
}

/** Closes every view, and returns what their pages threw. */
export async function closeViews() {
  const errors = [...views].flatMap((view) => view.errors);
  await Promise.all([...views].map((view) => view.close()));
  return errors;
}

/** A script ends with this. */
export async function closeBrowser() {
  await closeViews();
  await (await browser)?.close();
  browser = undefined;
}
