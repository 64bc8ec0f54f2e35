/** Put `text` in place of the characters from `start` up to `end`. */
export interface TextChange {
  start: number;
  end: number;
  text: string;
}

/** The one run of whole lines that differs, so that a small edit of a large tree is a small message. */
export function changeBetween(before: string, after: string): TextChange {
  const [oldLines, newLines] = [before, after].map((text) => text.split(/(?<=\n)/));
  const shared = Math.min(oldLines.length, newLines.length);
  let [head, tail, start, end] = [0, 0, 0, before.length];
  while (head < shared && oldLines[head] === newLines[head]) start += oldLines[head++].length;
  while (head + tail < shared && oldLines.at(-1 - tail) === newLines.at(-1 - tail)) {
    end -= oldLines[oldLines.length - ++tail].length;
  }
  return { start, end, text: after.slice(start, after.length - (before.length - end)) };
}
