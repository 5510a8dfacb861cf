// A bar chart of seconds, as an SVG file that reads well on a light or a dark page.
export interface Group {
  name: string;
  /** One for each series. */
  seconds: number[];
}

const COLOURS = ["#8b949e", "#2f6fde", "#d9922e"];
const [WIDTH, LEFT, LONGEST_BAR, ROW, LEGEND] = [640, 70, 500, 17, 42];

const text = (x: number, y: number, words: string) =>
  `<text x="${x}" y="${y + 12}">${words}</text>`;
const bar = (x: number, y: number, width: number, series: number) =>
  `<rect x="${x}" y="${y + 1}" width="${width.toFixed(1)}" height="${ROW - 3}" fill="${COLOURS[series]}"/>`;

export function barChart(series: string[], groups: Group[]): string {
  const most = Math.max(...groups.flatMap(({ seconds }) => seconds));
  const groupHeight = (series.length + 1) * ROW;
  const legend = series.flatMap((name, index) => {
    const x = LEFT + (index * LONGEST_BAR) / series.length;
    return [bar(Math.round(x), 12, ROW - 3, index), text(Math.round(x) + 20, 12, name)];
  });
  const bars = groups.flatMap(({ name, seconds }, group) => {
    const top = LEGEND + group * groupHeight;
    const rows = seconds.flatMap((value, index) => {
      const [y, width] = [top + index * ROW, (LONGEST_BAR * value) / most];
      return [
        bar(LEFT, y, width, index),
        text(LEFT + Math.round(width) + 6, y, `${value.toFixed(2)} s`),
      ];
    });
    return [text(14, top + ROW, name), ...rows];
  });
  const height = LEGEND + groups.length * groupHeight;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<title>Seconds for each workload: ${series.join(", ")}</title>`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    ...legend,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
