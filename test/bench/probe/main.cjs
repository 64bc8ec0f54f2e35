// Shares the extension host. It logs each time that its timer is kept waiting, and notes the process's memory.
const { appendFileSync } = require('node:fs');

exports.activate = () => {
  const { DTREE_PAUSE_LOG, DTREE_MEMORY_LOG } = process.env;
  let last = Date.now();
  setInterval(() => {
    const now = Date.now();
    if (now - last > 15) appendFileSync(DTREE_PAUSE_LOG, `${now} ${now - last}\n`);
    last = now;
  }, 5);
  setInterval(() => appendFileSync(DTREE_MEMORY_LOG, `${process.memoryUsage.rss()}\n`), 250);
};
