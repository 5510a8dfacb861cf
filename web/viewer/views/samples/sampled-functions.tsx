import { trimmed } from "../../state/function-list.ts";
import type { OpenFile } from "../../state/open-file.ts";
import { Choice } from "../choice.tsx";
import { DataTable } from "../data-table.tsx";
import { SearchBox } from "../search-box.tsx";
import { SampledFunction } from "./sampled-function.tsx";

const ORDERS = [
  { id: "total", label: "By total" },
  { id: "head", label: "By head" },
  { id: "max", label: "By largest line" },
  { id: "name", label: "By name" },
] as const;

export function SampledFunctions(props: { file: OpenFile; onCompare?(name: string): void }) {
  const { file } = props;
  const query = file.sampleQuery.value;
  const selected = file.sampledFunction.value;
  const ask = (change: Partial<typeof query>) => {
    file.sampleQuery.value = { ...query, ...change };
  };
  return (
    <div class="change-panes">
      <DataTable
        title="Functions"
        source={file.samples}
        table={{ table: "functions", ...trimmed(query) }}
        pageSize={20}
        emptiness={
          query.search || query.onlyHot ? "No function matches." : "This profile has no functions."
        }
        selectedId={selected}
        onChoose={({ id }) => {
          file.sampledFunction.value = id;
        }}
        controls={
          <>
            <Choice
              label="Order"
              options={ORDERS}
              current={query.sort}
              onChoose={(sort) => ask({ sort })}
            />
            <label class="switch">
              <input
                type="checkbox"
                checked={query.onlyHot}
                onChange={(event) => ask({ onlyHot: event.currentTarget.checked })}
              />
              Only hot
            </label>
            <SearchBox
              label="Search functions"
              value={query.search}
              onInput={(search) => ask({ search })}
            />
          </>
        }
      />
      {selected !== undefined && (
        <SampledFunction
          key={selected}
          samples={file.samples}
          id={selected}
          onCompare={props.onCompare}
        />
      )}
    </div>
  );
}
