import { useMemo, useState } from "preact/hooks";
import { type Heap, heapOf } from "../../../engine/documents.ts";
import type { Input, SiteOrder } from "../../../engine/types.ts";
import { exact } from "../../format.ts";
import type { Session } from "../../state/session.ts";
import { Choice } from "../choice.tsx";
import { DataTable } from "../data-table.tsx";
import { Facts } from "../facts.tsx";
import { Interrupted } from "../interrupted.tsx";
import { SearchBox } from "../search-box.tsx";
import { useAnswer } from "../use-answer.ts";
import { useRevealed } from "../use-revealed.ts";

const ORDERS = [
  { id: "size", label: "By size" },
  { id: "count", label: "By count" },
  { id: "lifetime", label: "By lifetime" },
  { id: "coldness", label: "By coldness" },
] as const;

/** A histogram can have thousands. */
const MOST_BUCKETS_SHOWN = 64;

export function Allocations({ session, input }: { session: Session; input: Input }) {
  const lenders = session.files.nameLenders.value;
  const heap = useMemo(() => heapOf(session.engine, input, lenders), [input, lenders]);
  const [sort, setSort] = useState<SiteOrder>("size");
  const [search, setSearch] = useState("");
  const [selected, setSelected] = useState<number>();
  const hasNames = useAnswer((signal) => heap.hasNames(signal), [heap]).value ?? true;
  return (
    <>
      {!hasNames && (
        <p class="card placeholder">
          A heap profile holds no names{lenders.length > 0 && ", and no open file has them"}. Drop
          the very program that wrote it, from before it was stripped.
        </p>
      )}
      <div class="change-panes allocations">
        <DataTable
          title="Allocation sites"
          source={heap}
          table={{ table: "sites", sort, search: search.trim() }}
          pageSize={20}
          emptiness={search ? "No stack has such a function." : "There are no allocations."}
          selectedId={selected}
          onChoose={({ id }) => setSelected(id)}
          controls={
            <>
              <Choice
                label="Order"
                options={ORDERS}
                current={sort}
                onChoose={(order) => setSort(order)}
              />
              <SearchBox label="Search stacks" value={search} onInput={setSearch} />
            </>
          }
        />
        {selected !== undefined && <Site heap={heap} id={selected} />}
      </div>
    </>
  );
}

function Site({ heap, id }: { heap: Heap; id: number }) {
  const { value, failure, retry } = useAnswer((signal) => heap.site(id, signal), [heap, id]);
  const card = useRevealed(value?.id);
  if (failure) return <Interrupted error={failure.error} retry={retry} />;
  if (!value) return null;
  const figure = (count: number | bigint | null) => count !== null && exact(count);
  const { histogram } = value;
  const facts = [
    { label: "Bytes", value: figure(value.total_size) },
    { label: "Allocations", value: figure(value.allocations) },
    { label: "Mean lifetime (ms)", value: figure(value.mean_lifetime_ms) },
    { label: "Accesses", value: figure(value.accesses) },
    { label: "Accesses per byte and second", value: figure(value.access_density) },
    { label: "Coldness", value: value.coldness },
    {
      label: "Accesses to each 8 bytes",
      value:
        histogram.slice(0, MOST_BUCKETS_SHOWN).join(" ") +
        (histogram.length > MOST_BUCKETS_SHOWN ? " …" : ""),
    },
  ];
  return (
    <div class="side-by-side">
      <section ref={card} class="card" aria-label="Allocation site">
        <h3>{(value.stack.find(({ name }) => name) ?? value.stack[0])?.function}</h3>
        <Facts facts={facts} />
      </section>
      <DataTable
        title="Call stack"
        source={heap}
        table={{ table: "stack", subject: id }}
        pageSize={25}
        emptiness="The stack was not recorded."
      />
    </div>
  );
}
