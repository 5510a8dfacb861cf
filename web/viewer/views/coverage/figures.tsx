import type { CoverageFigure, CoverageOverview } from "../../../engine/types.ts";
import { METRICS } from "../../file-tree.ts";
import { coveredOf, percentCovered, share } from "../../format.ts";

export function Bar({ figure: { count, covered } }: { figure: CoverageFigure }) {
  return (
    <span
      class={count > 0 ? "coverage-bar" : "coverage-bar is-empty"}
      style={{ "--share": share(covered, count) }}
    />
  );
}

export function Totals({ overview: { totals, patch } }: { overview: CoverageOverview }) {
  const figures = METRICS.filter(({ id }) => id === "lines" || totals[id].count > 0).map(
    ({ id, label }) => ({ label, figure: totals[id] }),
  );
  if (patch) figures.push({ label: "Changed lines", figure: patch.lines });
  return (
    <section aria-label="Totals">
      <dl class="coverage-totals">
        {figures.map(({ label, figure }) => (
          <div key={label} class="card">
            <dt class="eyebrow">{label}</dt>
            <dd>
              <strong>{percentCovered(figure)}</strong>{" "}
              <span class="note">{coveredOf(figure)}</span>
              <Bar figure={figure} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
