/** JSON with one line for each field, and for each item of a list of objects. */
export function jsonByLines(fields: Record<string, unknown>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const isLong = Array.isArray(value) && typeof value[0] === 'object';
    const text = isLong
      ? `[\n    ${value.map((item) => JSON.stringify(item)).join(',\n    ')}\n  ]`
      : JSON.stringify(value);
    return `  "${key}": ${text}`;
  });
  return `{\n${lines.join(',\n')}\n}\n`;
}
