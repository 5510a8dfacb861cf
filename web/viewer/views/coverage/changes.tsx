// The coverage of a patch's lines, and the lines lost and gained against a baseline.
import { inputsFromFiles } from "../../../engine/inputs.ts";
import type { CoverageOverview, LineRange, OverviewFile } from "../../../engine/types.ts";
import { withoutRoot } from "../../file-tree.ts";
import { coveredOf, exact, percentCovered, quantity, rangeLabel } from "../../format.ts";
import type { Coverage } from "../../state/coverage.ts";
import { isRun } from "../../state/file-set.ts";
import type { Session } from "../../state/session.ts";
import { Icon } from "../icon.tsx";
import { Pager, usePaging } from "../pager.tsx";
import { pickFiles } from "../pick-files.ts";

const PAGE_FILES = 12;
const MOST_RANGES = 30;
const MOST_PROFILES_OFFERED = 200;
const MOST_OTHER_FILES = 5;

interface Props {
  session: Session;
  overview: CoverageOverview;
}

export function Changes(props: Props) {
  return (
    <div class="gaps">
      <Patch {...props} />
      <Baseline {...props} />
    </div>
  );
}

/** It goes when it is pressed, so it hands the focus on. */
function Remove({ onRemove }: { onRemove(): void }) {
  function onClick({ currentTarget }: MouseEvent) {
    ((currentTarget as Element).nextElementSibling as HTMLElement).focus();
    onRemove();
  }
  return (
    <button type="button" class="quiet" onClick={onClick}>
      Remove
    </button>
  );
}

function Patch({ session: { coverage }, overview }: Props) {
  const { patch } = overview;
  const chosen = coverage.patch.value;
  const others = patch?.other_files ?? [];
  return (
    <section class="card listing changes" aria-label="Patch">
      <header>
        <h3>Patch</h3>
        <span class="matches note">{chosen?.name}</span>
        {chosen && <Remove onRemove={() => coverage.choosePatch(undefined)} />}
        <button
          type="button"
          onClick={({ currentTarget }) =>
            pickFiles(currentTarget, {}, (files) => coverage.choosePatch(inputsFromFiles(files)[0]))
          }
        >
          <Icon name="file" />
          Choose a patch
        </button>
      </header>
      {!patch && (
        <p class="placeholder">
          <span>
            Drop a <code>.patch</code> or <code>.diff</code> file, as{" "}
            <code>git diff main... &gt; change.diff</code> writes it, to see which of its lines ran.
          </span>
        </p>
      )}
      {patch && (
        <p class="changes-gist">
          {patch.lines.count === 0
            ? "It adds no line with code."
            : `${coveredOf(patch.lines)} added lines with code ran: ${percentCovered(patch.lines)}.`}
          {others.length > 0 && (
            <span class="note">
              {" "}
              Not in the report: {others.slice(0, MOST_OTHER_FILES).join(", ")}
              {others.length > MOST_OTHER_FILES &&
                `, and ${exact(others.length - MOST_OTHER_FILES)} more`}
              .
            </span>
          )}
        </p>
      )}
      <ChangedFiles
        coverage={coverage}
        overview={overview}
        rangesOf={({ changed }) => ({
          missed: changed?.missed,
          ran: changed?.missed.length === 0 ? changed.lines : [],
        })}
      />
    </section>
  );
}

function Baseline({ session, overview }: Props) {
  const { coverage, files, engine } = session;
  const { baseline, totals } = overview;
  const chosen = coverage.baseline.value;
  const runs = files.entries.value.filter(isRun);
  // A merge is the likelier baseline, and a build can have thousands of runs.
  const offered =
    runs.length < 2
      ? []
      : runs
          .sort((a, b) => +a.name.endsWith(".profraw") - +b.name.endsWith(".profraw"))
          .slice(0, MOST_PROFILES_OFFERED);
  const canChoose = !files.storedCoverage.value;
  const pick = (picked: File[]) =>
    engine.gather(inputsFromFiles(picked)).then(
      ({ inputs }) => coverage.chooseBaseline(inputs),
      (error) => session.fail(error),
    );

  return (
    <section class="card listing changes" aria-label="Baseline">
      <header>
        <h3>Baseline</h3>
        <span class="matches note">
          {chosen.length > 1 ? quantity(chosen.length, "file") : chosen[0]?.name}
        </span>
        {canChoose && chosen.length > 0 && <Remove onRemove={() => coverage.chooseBaseline("")} />}
        {canChoose && offered.length > 0 && (
          <select
            aria-label="Take an open profile as the baseline"
            value={offered.find(({ name }) => name === chosen[0]?.name)?.name ?? ""}
            onChange={({ currentTarget }) => coverage.chooseBaseline(currentTarget.value)}
          >
            <option value="">An open profile…</option>
            {offered.map(({ id, name }) => (
              <option key={id} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        {canChoose && (
          <button
            type="button"
            onClick={({ currentTarget }) => pickFiles(currentTarget, { multiple: true }, pick)}
          >
            <Icon name="file" />
            Choose a baseline
          </button>
        )}
      </header>
      {!baseline && (
        <p class="placeholder">
          {canChoose
            ? "Choose an earlier profile of these programs, to see the lines that ran only then or only now."
            : "This report was written without a baseline. Adding one needs the programs."}
        </p>
      )}
      {baseline && (
        <p class="changes-gist">
          {quantity(baseline.lost, "line")} lost, {exact(baseline.gained)} gained: from{" "}
          {percentCovered(baseline.lines)} to {percentCovered(totals.lines)}.
        </p>
      )}
      <ChangedFiles
        coverage={coverage}
        overview={overview}
        rangesOf={({ lost, gained }) => ({ lost, gained })}
      />
    </section>
  );
}

interface FilesProps {
  coverage: Coverage;
  overview: CoverageOverview;
  /** By the word that labels them. Files that have some of the first kind come first. */
  rangesOf(file: OverviewFile): Record<string, LineRange[] | undefined>;
}

function ChangedFiles({ coverage, overview, rangesOf }: FilesProps) {
  const changed = overview.files
    .map((file) => ({ file, kinds: Object.entries(rangesOf(file)) }))
    .filter(({ kinds }) => kinds.some(([, ranges]) => ranges?.length))
    .sort((a, b) => +!a.kinds[0]?.[1]?.length - +!b.kinds[0]?.[1]?.length);
  const paging = usePaging(changed.length, PAGE_FILES, overview);
  return (
    <>
      <ul>
        {paging.of(changed).map(({ file: { path }, kinds }) => (
          <li key={path}>
            <bdi>{withoutRoot(path, overview.root)}</bdi>
            {kinds.map(
              ([kind, ranges = []]) =>
                ranges.length > 0 && (
                  <p key={kind}>
                    <span class={`line-note is-${kind}`}>{kind}</span>
                    {ranges.slice(0, MOST_RANGES).map((range) => (
                      <button
                        key={range.first}
                        type="button"
                        class="link"
                        onClick={() => coverage.open({ path, line: range.first })}
                      >
                        {rangeLabel(range)}
                      </button>
                    ))}
                    {ranges.length > MOST_RANGES && (
                      <span class="note">and {exact(ranges.length - MOST_RANGES)} more</span>
                    )}
                  </p>
                ),
            )}
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </>
  );
}
