import { useState } from "preact/hooks";
import type { Samples } from "../../../engine/documents.ts";
import type { SampledBody } from "../../../engine/types.ts";
import { exact, hex } from "../../format.ts";
import { DataTable } from "../data-table.tsx";
import { Facts } from "../facts.tsx";
import { Icon } from "../icon.tsx";
import { Interrupted } from "../interrupted.tsx";
import { useAnswer } from "../use-answer.ts";
import { useRevealed } from "../use-revealed.ts";
import { CalleeTree } from "./callee-tree.tsx";

const TABLES = [
  { table: "lines", title: "Lines" },
  { table: "targets", title: "Call targets" },
  { table: "vtables", title: "Vtables" },
] as const;

interface Props {
  samples: Samples;
  id: number;
  onCompare?(name: string): void;
}

/** One function with its inlined callees, and the lines of the one among them that is chosen. */
export function SampledFunction({ samples, id, onCompare }: Props) {
  const { value, failure, retry } = useAnswer(
    (signal) => samples.body(id, 0, { first: 0, count: 0 }, signal),
    [samples, id],
  );
  const [callee, setCallee] = useState<SampledBody>();
  const card = useRevealed(!value);
  if (failure) return <Interrupted error={failure.error} retry={retry} />;
  if (!value) return null;
  const shown = callee ?? value;
  const facts = [
    { label: "Stored name", value: shown.name !== shown.function && <code>{shown.name}</code> },
    { label: "Inlined at", value: shown.place },
    { label: "Total", value: exact(shown.total) },
    { label: "Checksum", value: shown.checksum !== null && <code>0x{hex(shown.checksum)}</code> },
    { label: "Attributes", value: shown.attributes.join(", ") },
  ];
  return (
    <div class="side-by-side">
      <section ref={card} class="card" aria-label="Function detail">
        <h3>{shown.function}</h3>
        <Facts facts={facts} />
        {value.callees > 0 && (
          <nav class="callees" aria-label="Inlined callees">
            <CalleeTree samples={samples} id={id} body={value} shown={shown} onChoose={setCallee} />
          </nav>
        )}
        {onCompare && (
          <button type="button" class="to-comparison" onClick={() => onCompare(value.name)}>
            <Icon name="compare" />
            Compare this function
          </button>
        )}
      </section>
      {TABLES.filter(({ table }) => table === "lines" || shown[table] > 0).map(
        ({ table, title }) => (
          <DataTable
            key={table}
            title={title}
            source={samples}
            table={{ table, subject: id, body: shown.body }}
            emptiness="It has no line of its own."
          />
        ),
      )}
    </div>
  );
}
