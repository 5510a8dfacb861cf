// The places where one more test would do the most.
import type { ComponentChildren } from "preact";
import type { CoverageDocument } from "../../../engine/documents.ts";
import type { Range, SourceLine } from "../../../engine/types.ts";
import { lackOf } from "../../annotated-source.ts";
import { withoutRoot } from "../../file-tree.ts";
import { brief, exact, quantity } from "../../format.ts";
import type { Coverage } from "../../state/coverage.ts";
import { Interrupted } from "../interrupted.tsx";
import { Pager } from "../pager.tsx";
import { useRows } from "./use-rows.ts";

const PAGE_PLACES = 12;

interface Props {
  coverage: Coverage;
  document: CoverageDocument;
  root: string;
}

export function Gaps(props: Props) {
  const { document } = props;
  return (
    <div class="gaps">
      <Places
        {...props}
        title="Functions that never ran"
        order="longest first"
        emptiness="Every function ran."
        load={document.idleFunctions}
        labelOf={({ display }) => display}
      >
        {({ lines }) => quantity(lines, "line")}
      </Places>
      <Places
        {...props}
        title="Branches that went one way"
        order="most often reached first"
        emptiness="There is none."
        load={document.oneSidedBranches}
        labelOf={({ code, column }) => code || `column ${column}`}
      >
        {(branch) => `${lackOf(branch)} in ${brief((branch.true ?? 0n) + (branch.false ?? 0n))}`}
      </Places>
    </div>
  );
}

interface PlacesProps<T> extends Props {
  title: string;
  order: string;
  emptiness: string;
  load(range: Range, signal: AbortSignal): Promise<{ total: number; rows: T[] }>;
  labelOf(place: T): string;
  children(place: T): ComponentChildren;
}

function Places<T extends SourceLine>({
  coverage,
  document,
  root,
  title,
  order,
  emptiness,
  load,
  labelOf,
  children,
}: PlacesProps<T>) {
  const { page, paging, failure, retry } = useRows(load, PAGE_PLACES, document);
  return (
    <section class="card listing" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <span class="matches note">{!!page?.total && `${exact(page.total)}, ${order}`}</span>
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {page?.total === 0 && <p class="placeholder">{emptiness}</p>}
      <ul>
        {page?.rows.map((place, i) => (
          <li key={i}>
            <button
              type="button"
              class="gap"
              title={labelOf(place)}
              onClick={() => coverage.open({ path: place.path, line: place.line })}
            >
              <code>{labelOf(place)}</code> <span>{children(place)}</span>{" "}
              <small>
                <bdi>{withoutRoot(place.path, root)}</bdi>:{place.line}
              </small>
            </button>
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </section>
  );
}
