import path from 'node:path';
import { root } from '../../scripts/shell.mjs';

const THEMES = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  highContrast: ['Dark High Contrast', 'hc-black'],
  highContrastLight: ['Light High Contrast', 'hc-light'],
};

const exactly = (text) => new RegExp(`^\\s*${text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}\\s*$`);

/** What a user does in a VS Code window. */
export class Workbench {
  constructor({ page, address, folder, close }) {
    this.page = page;
    this.address = address;
    this.folder = folder;
    this.close = close;
    this.quickInput = page.locator('.quick-input-widget');
    this.input = this.quickInput.locator('.quick-input-box input');
    this.dialog = page.locator('.monaco-dialog-box');
    /** The first tree view in sight. */
    this.view = this.viewAt(0);
  }

  viewAt(index) {
    return this.page
      .locator('iframe.webview.ready:visible')
      .nth(index)
      .contentFrame()
      .frameLocator('#active-frame');
  }

  /** The full path of a file in the workspace. */
  path(name) {
    return path.join(this.folder, name);
  }

  async load(query) {
    await this.page.goto(`${this.address}/?${new URLSearchParams(query)}`);
  }

  /** Keys and menus work once the workbench is restored and the extensions' manifests are read. */
  async ready() {
    for (const mark of ['code/didLoadExtensions', 'code/didStartWorkbench']) {
      await this.page.waitForFunction((name) => performance.getEntriesByName(name).length > 0, mark);
    }
  }

  async reload() {
    // In a browser, VS Code asks before it leaves with changes that it has not yet backed up. Stay, and retry.
    const loaded = this.page.waitForEvent('load').then(() => undefined);
    for (;;) {
      const asked = new Promise((resolve) => this.page.once('dialog', resolve));
      const [dialog] = await Promise.all([
        Promise.race([loaded, asked.then((question) => question.dismiss().then(() => question))]),
        this.command('Developer: Reload Window'),
      ]);
      if (!dialog) break;
    }
    this.page.removeAllListeners('dialog');
    await this.ready();
  }

  /** Runs a command by its whole title in the palette, such as "Decision Tree: Export tree...". */
  async command(title) {
    await this.until(this.input, () => this.page.keyboard.press('F1'));
    await this.input.fill(`>${title}`);
    await this.item(title).click();
  }

  /** The Quick Pick item with this label. */
  item(label) {
    return this.quickInput
      .locator('.monaco-list-row .label-name:visible', { hasText: exactly(label) })
      .first();
  }

  /** Picks an item, by label, in the Quick Pick that is open or about to open. */
  async pick(label) {
    await this.quickInput.locator('.monaco-list-row:visible').first().waitFor();
    await this.until(this.item(label), () => this.input.fill(label));
    await this.item(label).click();
  }

  /** Answers the input box or file dialog whose title or prompt has these words. */
  async answer(prompt, text) {
    await this.quickInput.getByText(prompt).first().waitFor();
    // A file dialog, which has an OK button, fills in its own path a moment after it opens.
    if (await this.quickInput.getByRole('button', { name: 'OK', exact: true }).isVisible()) {
      await this.page.waitForFunction((input) => input.value !== '', await this.input.elementHandle());
      await this.quickInput.locator('.monaco-list-row').first().waitFor();
    }
    await this.input.fill(text);
    await this.input.press('Enter');
  }

  explorerItem(name) {
    return this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  }

  tab(name) {
    return this.page
      .locator('.tabs-container .tab')
      .filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** Opens a file from the Explorer. */
  async open(name) {
    await this.explorerItem(name).dblclick();
    await this.tab(name).and(this.page.locator('.active')).first().waitFor();
  }

  /** Right-clicks something and chooses from its menu. */
  async contextMenu(target, name) {
    const item = this.page.getByRole('menuitem', { name, exact: true });
    // A menu ignores clicks in its first moments, but not keys.
    const focused = this.page.locator('.monaco-menu .action-item.focused').getByText(name, { exact: true });
    await this.until(focused, async () => {
      if (await this.page.getByRole('menu').isVisible()) await this.page.keyboard.press('Escape');
      await target.click({ button: 'right' });
      // It closes if anything takes the focus meanwhile.
      await item
        .hover({ position: { x: 20, y: 10 }, timeout: 3000 })
        .then(() => item.hover({ timeout: 3000 }))
        .catch(() => {});
    });
    await this.page.keyboard.press('Enter');
  }

  /** Right-clicks a CSV, trains for a target (else the one offered), and waits for the drawing. */
  async train(name, target) {
    await this.contextMenu(this.explorerItem(name), 'Train decision tree');
    await this.quickInput.getByText(`Train a decision tree on ${name}`).waitFor();
    await this.quickInput.locator('.monaco-list-row.focused').waitFor();
    const trees = this.page.locator('.tabs-container .tab', { hasText: '.dtree.json' });
    const before = await trees.count();
    await (target ? this.pick(target) : this.input.press('Enter'));
    await trees.nth(before).waitFor();
    await this.view.locator('g.node').first().waitFor();
  }

  /** Opens a file and selects whole lines of it, counted from 1. */
  async selectLines(name, first, last = first) {
    await this.open(name);
    await this.page
      .locator(
        `.editor-group-container.active .monaco-editor[data-uri$="/${encodeURIComponent(name)}"] .view-line`,
      )
      .first()
      .waitFor();
    await this.command('Go to Line/Column...');
    await this.quickInput.getByText('Type a line number').first().waitFor();
    await this.input.fill(`:${first}`);
    await this.input.press('Enter');
    await this.page.locator('.editor-group-container.active .monaco-editor.focused').waitFor();
    for (let line = first; line < last; line++) await this.page.keyboard.press('Shift+ArrowDown');
    if (last > first) await this.page.keyboard.press('Shift+End');
  }

  /** In the list of training options, sets one to a choice. */
  async setOption(title, choice) {
    await this.quickInput.getByPlaceholder('a setting to change').waitFor();
    await this.pick(title);
    await this.quickInput.locator('.quick-input-title', { hasText: exactly(title) }).waitFor();
    await this.pick(choice);
  }

  /** Answers the save dialog that has this title, with a path in the workspace. */
  async saveAs(title, name) {
    await this.quickInput.locator('.quick-input-title', { hasText: title }).waitFor();
    await this.item('..').waitFor();
    await this.until(
      this.quickInput,
      async () => {
        await this.input.fill(this.path(name));
        await this.input.press('Enter');
      },
      'hidden',
    );
  }

  /** The predictions shown in the editor, from the top. */
  predictions() {
    return this.page.locator('.view-line [class*="TextEditorDecorationType"]').evaluateAll((spans) =>
      spans
        .sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top)
        .map((span) => span.ownerDocument.defaultView.getComputedStyle(span, '::before').content)
        .filter((content) => content !== 'none')
        .map((content) => JSON.parse(content).trim()),
    );
  }

  /** Rests the mouse on the start of the line that has this text, until a hover shows. */
  async hoverLine(text) {
    const line = this.page.locator('.view-line', { hasText: text }).first();
    await this.until(this.page.locator('.monaco-hover:visible'), async () => {
      await this.page.mouse.move(0, 0);
      await line.hover({ position: { x: 20, y: 8 } });
    });
  }

  notification(text) {
    return this.page.locator('.notifications-toasts .notification-list-item', { hasText: text });
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Closes every editor without saving, and clears the notifications. */
  async reset() {
    if (await this.input.isVisible()) await this.input.press('Escape');
    if (await this.dialog.isVisible()) await this.dialog.press('Escape');
    const tabs = this.page.locator('.tabs-container .tab');
    for (let open = await tabs.count(); open > 0; open = await tabs.count()) {
      await this.until(
        tabs.nth(open - 1),
        async () => {
          await tabs.first().click();
          await this.command('View: Revert and Close Editor');
        },
        'detached',
      );
    }
    await this.command('Notifications: Clear All Notifications');
  }

  /** `light`, `dark`, `highContrast` or `highContrastLight`. */
  async setTheme(kind) {
    const [name, className] = THEMES[kind];
    await this.command('Preferences: Color Theme');
    await this.pick(name);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  /** Writes test-results/NAME.png, and returns its path. */
  async screenshot(name) {
    const file = path.join(root, 'test-results', `${name}.png`);
    await this.page.screenshot({ path: file });
    return file;
  }

  /** Repeats an action that VS Code drops while it is busy or moving the focus, until its result shows. */
  async until(result, action, state = 'visible') {
    for (let attempt = 1; ; attempt++) {
      await action();
      try {
        return await result.waitFor({ state, timeout: 3000 });
      } catch (error) {
        if (attempt === 20) throw error;
      }
    }
  }
}
