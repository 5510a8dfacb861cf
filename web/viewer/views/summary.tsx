import type {
  FileReport,
  HeapSummary,
  ReleaseRange,
  Releases,
  SampleSummary,
  Summary,
} from "../../engine/types.ts";
import { exact, fileSize, percent, share, withGroupedDigits } from "../format.ts";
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

/** A file that is there for its MemProf data has an empty profile of counters too. */
export const countersIn = ({ summary, heap }: FileReport) =>
  heap && !summary?.functions ? null : summary;

function counterFigures(summary: Summary) {
  const { functions, executed_functions: executed } = summary;
  return [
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
}

const sampleFigures = (sample: SampleSummary) => [
  { label: "Functions", value: exact(sample.functions) },
  { label: "Inlined callees", value: exact(sample.inlined_callees) },
  { label: "Lines", value: exact(sample.lines) },
  { label: "Largest line", value: exact(sample.max_samples) },
  { label: "Samples on lines", value: exact(sample.total_samples) },
];

const heapFigures = ({ sites, allocations, total_size, cold_sites }: HeapSummary) => [
  { label: "Allocation sites", value: exact(sites) },
  { label: "Allocations", value: exact(allocations) },
  { label: "Allocated", value: fileSize(Number(total_size)) },
  { label: "Cold sites", value: cold_sites !== null && exact(cold_sites) },
];

export function SummaryCard({ report }: { report: FileReport }) {
  const [counters, { sample, heap }] = [countersIn(report), report];
  if (!counters && !sample && !heap) return null;
  const properties = [counters, sample, heap].flatMap((one) => one?.properties ?? []);
  return (
    <section class="card summary" aria-label="Summary">
      {counters && <Facts class="figures" facts={counterFigures(counters)} />}
      {sample && <Facts class="figures" facts={sampleFigures(sample)} />}
      {heap && <Facts class="figures" facts={heapFigures(heap)} />}
      <Facts
        facts={properties.map(({ label, value }) => ({
          label,
          value: label.startsWith("Binary id") ? value : withGroupedDigits(value),
        }))}
      />
    </section>
  );
}
