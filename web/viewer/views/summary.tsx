import type { ReleaseRange, Releases, Summary } from "../../engine/types.ts";
import { exact, percent, share, withGroupedDigits } from "../format.ts";
import { Facts } from "./facts.tsx";

export function ReleasesCard({
  releases,
  label = "Releases",
}: {
  releases: Releases;
  label?: string;
}) {
  const { written_by, read_by } = releases;
  const toolchains = new Set([...written_by, ...read_by].map(({ toolchain }) => toolchain));
  if (toolchains.size === 0) return null;
  const of = (ranges: ReleaseRange[], toolchain: string) =>
    ranges.find((range) => range.toolchain === toolchain)?.releases ?? "–";
  return (
    <section class="card releases" aria-label={label}>
      <table>
        <thead>
          <tr>
            <th scope="col">Toolchain</th>
            <th scope="col">Written by</th>
            <th scope="col">Read by</th>
          </tr>
        </thead>
        <tbody>
          {[...toolchains].map((toolchain) => (
            <tr key={toolchain}>
              <th scope="row">{toolchain}</th>
              <td>{of(written_by, toolchain)}</td>
              <td>{of(read_by, toolchain)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function SummaryCard({ summary }: { summary: Summary }) {
  const { functions, executed_functions: executed } = summary;
  const figures = [
    { label: "Functions", value: exact(functions) },
    {
      // In an IR profile, a function that was inlined has no counts although it ran.
      label: summary.instrumentation === "ir" ? "With counts" : "Executed",
      value: (
        <>
          {exact(executed)} <small>{percent(share(executed, functions))}</small>
        </>
      ),
    },
    { label: "Counters", value: exact(summary.counters) },
    { label: "Largest count", value: exact(summary.max_count) },
    { label: "Total count", value: exact(summary.total_count) },
  ];
  return (
    <section class="card summary" aria-label="Summary">
      <Facts class="figures" facts={figures} />
      <Facts
        facts={summary.properties.map(({ label, value }) => ({
          label,
          value: label.startsWith("Binary id") ? value : withGroupedDigits(value),
        }))}
      />
    </section>
  );
}
