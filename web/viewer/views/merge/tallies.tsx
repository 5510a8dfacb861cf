import type { Account } from "../../../engine/types.ts";
import { exact, percent, quantity } from "../../format.ts";
import { Pager, usePaging } from "../pager.tsx";

const PAGE_FUNCTIONS = 10;

/** What the merge did to single functions. */
export function Tallies({ account }: { account: Account }) {
  const { several_hashes, dropped_records, saturated_counters } = account;
  const saturated = saturated_counters.first.reduce((sum, { counters }) => sum + counters, 0);
  return (
    <>
      <Functions
        title="Functions with several hashes"
        tally={several_hashes}
        describe={({ hashes }) => hashes.join(", ")}
      />
      <Functions
        title="Records dropped"
        tally={dropped_records}
        describe={(it) =>
          `hash ${it.hash}, ${quantity(it.counters, "counter")}: ${quantity(it.inputs, "input")}, first ${it.input}, lost ${percent(it.share)} of its counts`
        }
      />
      <Functions
        title="Counters saturated"
        tally={saturated_counters}
        listed={saturated}
        describe={({ hash, counters }) => `hash ${hash}, ${quantity(counters, "counter")}`}
      />
    </>
  );
}

interface Props<T> {
  title: string;
  tally: { count: number; first: T[] };
  /** How much of the tally's count its list covers. */
  listed?: number;
  describe(entry: T): string;
}

function Functions<T extends { display: string }>({
  title,
  tally,
  listed = tally.first.length,
  describe,
}: Props<T>) {
  const paging = usePaging(tally.first.length, PAGE_FUNCTIONS);
  if (tally.count === 0) return null;
  return (
    <details class="card listing tally">
      <summary>
        <strong>{title}</strong>{" "}
        <span class="matches">
          {exact(tally.count)}
          {listed < tally.count && `, ${exact(listed)} listed`}
        </span>
      </summary>
      <ul>
        {paging.of(tally.first).map((entry, i) => (
          <li key={i}>
            <code>{entry.display}</code> <span>{describe(entry)}</span>
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </details>
  );
}
