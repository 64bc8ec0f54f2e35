import axe from 'axe-core';

/** What axe finds wrong with the page or webview that holds this element. */
export async function accessibilityFaults(locator) {
  const frame = await (await locator.elementHandle()).ownerFrame();
  await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate('axe.run()');
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
