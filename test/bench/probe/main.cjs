// Shares the extension host, and logs each time that its timer is kept waiting.
const { appendFileSync } = require('node:fs');

exports.activate = () => {
  let last = Date.now();
  setInterval(() => {
    const now = Date.now();
    if (now - last > 15) appendFileSync(process.env.DTREE_PROBE_LOG, `${now} ${now - last}\n`);
    last = now;
  }, 5);
};
