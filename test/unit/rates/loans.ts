/** 200 loans of each grade, of which 5%, 30% and 40% are bad. */
export function loans(rates = { a: 0.05, b: 0.3, c: 0.4 }) {
  const rows = Object.entries(rates).flatMap(([grade, rate]) =>
    Array.from({ length: 200 }, (_, row) => ({ grade, y: row < Math.round(200 * rate) ? 'bad' : 'good' })),
  );
  return { grade: rows.map(({ grade }) => grade), y: rows.map(({ y }) => y) };
}

export function csvOf(cells) {
  const rows = cells.y.map((_, row) => Object.values(cells).map((column) => column[row]));
  return [Object.keys(cells), ...rows].map((row) => `${row.join()}\n`).join('');
}
