/** Text on one line, without the characters that XML cannot hold. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\s\uFFFE\uFFFF]+/gu, ' ');
}

/** The middle goes, since names often differ at the end and a condition may end in "or missing". */
export function shorten(text: string, most: number): string {
  const letters = Array.from(text);
  if (letters.length <= most) return text;
  const tail = Math.floor(most * 0.4);
  return `${letters.slice(0, most - tail - 1).join('')}…${letters.slice(-tail).join('')}`;
}
