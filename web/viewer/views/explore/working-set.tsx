import type { Overview } from "../../../engine/types.ts";
import { exact, percent, quantity, share } from "../../format.ts";

const MARKED_SHARES = [0.5, 0.9, 0.99];
const [WIDTH, HEIGHT] = [440, 190];
const PLOT = { left: 44, right: WIDTH - 18, top: 10, bottom: HEIGHT - 38 };

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export function WorkingSet({ overview }: { overview: Overview }) {
  const points = overview.working_set;
  const marked = points.filter((point) => MARKED_SHARES.includes(point.share));
  const decades = Math.max(1, Math.ceil(Math.log10(overview.counters)));
  const x = (counters: number) =>
    PLOT.left + (Math.log10(Math.max(1, counters)) / decades) * (PLOT.right - PLOT.left);
  const y = (part: number) => PLOT.bottom - part * (PLOT.bottom - PLOT.top);
  // Of the shares that need the same counters, only the largest is on the curve.
  const curve = points.filter(({ counters }, i) => counters !== points[i + 1]?.counters);
  const line = [...curve, { counters: overview.counters, share: 1 }]
    .map((point) => `${x(point.counters)},${y(point.share)}`)
    .join(" ");

  return (
    <section class="card working-set" aria-label="Working set">
      <h3>Working set</h3>
      <div>
        <svg
          viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
          role="img"
          aria-label="The share of all counts that the largest counters hold"
        >
          {[0, 0.5, 1].map((part) => (
            <g key={part}>
              <line x1={PLOT.left} x2={PLOT.right} y1={y(part)} y2={y(part)} />
              <text x={PLOT.left - 6} y={y(part) + 4} text-anchor="end">
                {percent(part)}
              </text>
            </g>
          ))}
          {Array.from({ length: decades + 1 }, (_, power) => (
            <text key={power} x={x(10 ** power)} y={PLOT.bottom + 16} text-anchor="middle">
              {compact.format(10 ** power)}
            </text>
          ))}
          <text x={(PLOT.left + PLOT.right) / 2} y={HEIGHT - 4} text-anchor="middle">
            counters, the largest first
          </text>
          <polygon
            points={`${x(curve[0]?.counters ?? 1)},${y(0)} ${line} ${x(overview.counters)},${y(0)}`}
          />
          <polyline points={line} />
          {marked.map((point) => (
            <circle
              key={point.share}
              cx={x(point.counters)}
              cy={y(curve.find(({ counters }) => counters === point.counters)?.share ?? 1)}
              r={3.5}
            />
          ))}
        </svg>
        <ul>
          {marked.map((point) => (
            <li key={point.share}>
              <strong>{percent(point.share)}</strong> of the counts:{" "}
              {quantity(point.counters, "counter")}{" "}
              <span>
                {percent(share(point.counters, overview.counters))} of all, none below{" "}
                {exact(point.min_count)}
              </span>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
