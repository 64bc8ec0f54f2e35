import { requireCodeServer } from './codeServer.mjs';
import { findBrowser, requirePackages, requirePrograms } from './requirements.mjs';
import { run } from './shell.mjs';

requirePackages();
requirePrograms({ dot: 'graphviz', python3: 'python3', ...(!findBrowser() && { chromium: 'chromium' }) });
requireCodeServer();
for (const script of ['lint', 'typecheck', 'package', 'test:unit', 'test:host', 'test:e2e']) {
  run('npm', ['run', script]);
}
