import type { Layer, Overview } from "../../../engine/types.ts";
import { exact, percent } from "../../format.ts";
import type { OpenFile } from "../../state/open-file.ts";
import { DataTable } from "../data-table.tsx";
import { Facts } from "../facts.tsx";
import { Interrupted } from "../interrupted.tsx";
import { useAnswer } from "../use-answer.ts";
import { TreemapCard } from "./treemap.tsx";
import { WorkingSet } from "./working-set.tsx";

export function ExploreView({
  file,
  layer,
  hasLayers,
}: {
  file: OpenFile;
  layer: Layer;
  hasLayers: boolean;
}) {
  const { value, failure, retry } = useAnswer(
    (signal) => file.profile.overview(layer, signal),
    [file, layer],
  );
  return (
    <>
      <TreemapCard
        file={file}
        layer={layer}
        unit="counts"
        load={(...place) => file.profile.treemap(layer, ...place)}
        onFunction={(id) => file.showFunction(id)}
      />
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {value && (
        <div class="overview">
          {value.hot_threshold > 0n && <WorkingSet overview={value} />}
          <Heat hasLayers={hasLayers} file={file} overview={value} />
        </div>
      )}
      <DataTable
        title="Groups"
        source={file.profile}
        table={{ table: "groups", layer, subject: file.zoom.value.group }}
        emptiness="There are no functions."
        onChoose={({ id }) => {
          file.zoom.value = { group: id, skipped: 0 };
        }}
      />
    </>
  );
}

function Heat({
  file,
  overview,
  hasLayers,
}: {
  file: OpenFile;
  overview: Overview;
  hasLayers: boolean;
}) {
  const { hot_functions, never_run, functions, hot_threshold, cold_threshold } = overview;
  const leadTo = (filter: "hot" | "never-run", count: number, label: string) => (
    <button
      type="button"
      class="link"
      aria-label={`List the ${exact(count)} ${label} functions`}
      onClick={() => file.showFunctions(filter, hasLayers ? overview.layer : undefined)}
    >
      {exact(count)}&nbsp;<small>{percent(count / Math.max(1, functions))}</small>
    </button>
  );
  const figures = [
    { label: "Hot functions", value: leadTo("hot", hot_functions, "hot") },
    { label: overview.never_run_label, value: leadTo("never-run", never_run, "never run") },
    { label: "Hot threshold", value: hot_threshold > 0n && `≥ ${exact(hot_threshold)}` },
    { label: "Cold threshold", value: hot_threshold > 0n && `≤ ${exact(cold_threshold)}` },
  ];
  return (
    <section class="card heat-figures" aria-label="Hot and cold">
      <h3>Hot and cold</h3>
      <Facts class="figures" facts={figures} />
      <p class="note">
        As in LLVM, the counts that make up 99% of the total are hot, and those past 99.9999% are
        cold. A function is hot if any of its counts is.
      </p>
    </section>
  );
}
