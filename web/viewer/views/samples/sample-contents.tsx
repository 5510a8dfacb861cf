import type { FileReport } from "../../../engine/types.ts";
import type { OpenFile, Tab } from "../../state/open-file.ts";
import { BytesView } from "../bytes/bytes-view.tsx";
import { DataTable } from "../data-table.tsx";
import { TreemapCard } from "../explore/treemap.tsx";
import { Tabs } from "../tabs.tsx";
import { SampledFunctions } from "./sampled-functions.tsx";

const TABS: { id: Tab; label: string }[] = [
  { id: "functions", label: "Functions" },
  { id: "explore", label: "Explore" },
  { id: "bytes", label: "Bytes" },
];

interface Props {
  file: OpenFile;
  report: FileReport;
  onCompare?(name: string): void;
}

export function SampleContents({ file, report, onCompare }: Props) {
  const tab = TABS.find(({ id }) => id === file.tab.value)?.id ?? "functions";
  return (
    <Tabs
      label="Contents"
      tabs={TABS}
      current={tab}
      onChoose={(chosen) => {
        file.tab.value = chosen;
      }}
    >
      {tab === "functions" && <SampledFunctions file={file} onCompare={onCompare} />}
      {tab === "explore" && <Explore file={file} />}
      {tab === "bytes" && <BytesView file={file} report={report} />}
    </Tabs>
  );
}

function Explore({ file }: { file: OpenFile }) {
  return (
    <>
      <TreemapCard
        file={file}
        unit="samples"
        load={file.samples.treemap}
        onFunction={(id) => file.showSampledFunction(id)}
      />
      <DataTable
        title="Groups"
        source={file.samples}
        table={{ table: "groups", subject: file.zoom.value.group }}
        emptiness="There are no functions."
        onChoose={({ id }) => {
          file.zoom.value = { group: id, skipped: 0 };
        }}
      />
    </>
  );
}
