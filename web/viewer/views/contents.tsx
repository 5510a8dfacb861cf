import type { FileReport, Summary } from "../../engine/types.ts";
import { rangeOf } from "../state/byte-selection.ts";
import type { Entry } from "../state/file-set.ts";
import type { OpenFile, Tab } from "../state/open-file.ts";
import type { Session } from "../state/session.ts";
import { BytesView } from "./bytes/bytes-view.tsx";
import { Choice, LAYERS } from "./choice.tsx";
import { Functions } from "./functions.tsx";
import { onDemand } from "./on-demand.tsx";
import { Tabs } from "./tabs.tsx";

const ExploreView = onDemand(async () => (await import("./explore/explore-view.tsx")).ExploreView);
const ValuesView = onDemand(async () => (await import("./explore/values-view.tsx")).ValuesView);
const TracesView = onDemand(async () => (await import("./explore/values-view.tsx")).TracesView);

function tabsOf({ sites, traces }: Summary): { id: Tab; label: string }[] {
  const hasSites = Object.values(sites).some((count) => count > 0);
  return [
    { id: "functions", label: "Functions" },
    { id: "explore", label: "Explore" },
    ...(hasSites ? [{ id: "values" as const, label: "Values" }] : []),
    ...(traces > 0 ? [{ id: "traces" as const, label: "Traces" }] : []),
    { id: "bytes", label: "Bytes" },
  ];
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
  if (!summary) {
    // A file that is empty, or that the browser could not hand over, has no bytes to point into.
    const hasBytes = report.size > 0 && (report.format || report.diagnostics.some(rangeOf));
    return hasBytes ? <BytesView file={file} report={report} /> : null;
  }
  const tabs = tabsOf(summary);
  const tab = tabs.find(({ id }) => id === file.tab.value)?.id ?? "functions";
  const sensitive = summary.context_sensitive_functions;
  const hasPlain = sensitive === 0 || sensitive < summary.functions;
  const layer = file.layer.value ?? (hasPlain ? "plain" : "context-sensitive");
  const canShowSource = session.coverage.hasMapping.value && !session.files.storedCoverage.value;
  const canCompare = session.compare.candidates.value.length > 1;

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
      {tab === "functions" && (
        <Functions
          file={file}
          summary={summary}
          onCompare={canCompare ? (row) => session.compareFunction(entry, row) : undefined}
          onShowSource={canShowSource ? (name) => session.showSourceOf(name) : undefined}
        />
      )}
      {tab === "explore" && <ExploreView hasLayers={sensitive > 0} file={file} layer={layer} />}
      {tab === "values" && <ValuesView file={file} layer={layer} summary={summary} />}
      {tab === "traces" && <TracesView file={file} summary={summary} />}
      {tab === "bytes" && <BytesView file={file} report={report} />}
    </Tabs>
  );
}
