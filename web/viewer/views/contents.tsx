import type { FileReport } from "../../engine/types.ts";
import { rangeOf } from "../state/byte-selection.ts";
import type { Entry } from "../state/file-set.ts";
import type { OpenFile, Tab } from "../state/open-file.ts";
import type { Session } from "../state/session.ts";
import { BytesView } from "./bytes/bytes-view.tsx";
import { Choice, LAYERS } from "./choice.tsx";
import { Functions } from "./functions.tsx";
import { onDemand } from "./on-demand.tsx";
import { countersIn } from "./summary.tsx";
import { Tabs } from "./tabs.tsx";

const ExploreView = onDemand(async () => (await import("./explore/explore-view.tsx")).ExploreView);
const ValuesView = onDemand(async () => (await import("./explore/values-view.tsx")).ValuesView);
const TracesView = onDemand(async () => (await import("./explore/values-view.tsx")).TracesView);

const SampleContents = onDemand(
  async () => (await import("./samples/sample-contents.tsx")).SampleContents,
);
const Allocations = onDemand(async () => (await import("./heap/allocations.tsx")).Allocations);

function tabsOf(report: FileReport): { id: Tab; label: string }[] {
  const counters = countersIn(report);
  const tabs = [
    { id: "functions", label: "Functions", is: counters },
    { id: "explore", label: "Explore", is: counters },
    { id: "values", label: "Values", is: Object.values(counters?.sites ?? {}).some(Boolean) },
    { id: "traces", label: "Traces", is: counters?.traces },
    { id: "allocations", label: "Allocations", is: report.heap },
    { id: "bytes", label: "Bytes", is: true },
  ] as const;
  return tabs.filter(({ is }) => is);
}

interface Props {
  session: Session;
  entry: Entry;
  file: OpenFile;
  report: FileReport;
}

/** What is in a file: the views of its profile, if it has one, and its bytes. */
export function Contents({ session, entry, file, report }: Props) {
  const { summary } = report;
  const canCompare = session.compare.candidates.value.length > 1;
  if (report.sample) {
    const compare = (name: string) =>
      session.compareFunction(entry, { name, context_sensitive: false });
    return (
      <SampleContents file={file} report={report} onCompare={canCompare ? compare : undefined} />
    );
  }
  if (!summary && !report.heap) {
    // A file that is empty, or that the browser could not hand over, has no bytes to point into.
    const hasBytes = report.size > 0 && (report.format || report.diagnostics.some(rangeOf));
    return hasBytes ? <BytesView file={file} report={report} /> : null;
  }
  const tabs = tabsOf(report);
  const tab = tabs.find(({ id }) => id === file.tab.value)?.id ?? tabs[0]?.id ?? "bytes";
  const sensitive = summary?.context_sensitive_functions ?? 0;
  const hasPlain = sensitive === 0 || sensitive < (summary?.functions ?? 0);
  const layer = file.layer.value ?? (hasPlain ? "plain" : "context-sensitive");
  const canShowSource = session.coverage.hasMapping.value && !session.files.storedCoverage.value;
  return (
    <Tabs
      label="Contents"
      tabs={tabs}
      current={tab}
      onChoose={(chosen) => {
        file.tab.value = chosen;
      }}
    >
      {sensitive > 0 && (tab === "explore" || tab === "values") && (
        <Choice
          label="Records"
          options={LAYERS.slice(hasPlain ? 0 : 1)}
          current={layer}
          onChoose={(chosen) => file.chooseLayer(chosen)}
        />
      )}
      {tab === "functions" && summary && (
        <Functions
          file={file}
          summary={summary}
          onCompare={canCompare ? (row) => session.compareFunction(entry, row) : undefined}
          onShowSource={canShowSource ? (name) => session.showSourceOf(name) : undefined}
        />
      )}
      {tab === "explore" && <ExploreView hasLayers={sensitive > 0} file={file} layer={layer} />}
      {tab === "values" && summary && <ValuesView file={file} layer={layer} summary={summary} />}
      {tab === "traces" && summary && <TracesView file={file} summary={summary} />}
      {tab === "allocations" && entry.input && (
        <Allocations session={session} input={entry.input} />
      )}
      {tab === "bytes" && <BytesView file={file} report={report} />}
    </Tabs>
  );
}
