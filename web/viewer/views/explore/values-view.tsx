import { useState } from "preact/hooks";
import type { Layer, Summary, ValueKind } from "../../../engine/types.ts";
import type { OpenFile } from "../../state/open-file.ts";
import { DataTable } from "../data-table.tsx";
import { DownloadButton } from "../export-buttons.tsx";

const KINDS: { kind: ValueKind; values: string; sites: string }[] = [
  { kind: "indirect-call", values: "Indirect call targets", sites: "Indirect call sites" },
  { kind: "vtable", values: "Vtable targets", sites: "Vtable sites" },
  { kind: "memory-size", values: "Memory operation sizes", sites: "Memory operation sites" },
];

export function ValuesView({
  file,
  layer,
  summary,
}: {
  file: OpenFile;
  layer: Layer;
  summary: Summary;
}) {
  return (
    <>
      {KINDS.filter(({ kind }) => summary.sites[kind] > 0).flatMap(({ kind, ...titles }) =>
        (["values", "sites"] as const).map((table) => (
          <DataTable
            key={`${kind} ${table}`}
            title={titles[table]}
            source={file.profile}
            table={{ table, layer, kind }}
            pageSize={kind === "memory-size" && table === "values" ? 24 : 10}
            emptiness="No site of this kind recorded a value."
            onChoose={({ id }) => file.showFunction(id)}
          />
        )),
      )}
    </>
  );
}

export function TracesView({ file, summary }: { file: OpenFile; summary: Summary }) {
  const [trace, setTrace] = useState(0);
  const picker = (
    <select
      aria-label="Trace"
      value={trace}
      onChange={(event) => setTrace(Number(event.currentTarget.value))}
    >
      {Array.from({ length: summary.traces }, (_, index) => (
        <option key={index} value={index}>
          Trace {index + 1} of {summary.traces}
        </option>
      ))}
    </select>
  );
  return (
    <DataTable
      title="Functions in the order of their first call"
      source={file.profile}
      table={{ table: "trace", subject: trace }}
      pageSize={25}
      emptiness="This trace is empty."
      controls={
        <>
          {summary.traces > 1 && picker}
          <DownloadButton
            label="Order file"
            title="The functions of all traces, in an order for the linker"
            suffix="order"
            write={() => file.profile.order()}
          />
        </>
      }
    />
  );
}
