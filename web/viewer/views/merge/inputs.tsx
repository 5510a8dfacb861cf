import type { ComponentChildren } from "preact";
import { exact } from "../../format.ts";
import { type Entry, statusOf } from "../../state/file-set.ts";
import { isWeight, type Merge } from "../../state/merge.ts";
import { useFileFilter } from "../file-filter.tsx";
import { FileLabel } from "../file-label.tsx";
import { Pager, usePaging } from "../pager.tsx";

const PAGE_FILES = 8;

export function Inputs({ merge }: { merge: Merge }) {
  const files = merge.candidates.value;
  const { shown, controls, key } = useFileFilter(files, statusOf, "Filter inputs");
  const paging = usePaging(shown.length, PAGE_FILES, key);
  const all = `All ${exact(shown.length)} ${shown.length < files.length ? "matching " : ""}files`;
  return (
    <section class="card listing inputs" aria-label="Inputs">
      <header>
        <h2>{merge.subject ? "Convert" : "Inputs"}</h2>
        {!merge.subject && (
          <span class="matches">
            {exact(merge.chosen.value.length)} of {exact(files.length)} selected
          </span>
        )}
        {controls}
      </header>
      {shown.length === 0 && <p class="placeholder">No file matches.</p>}
      <ul>
        {shown.length > 1 && (
          <li class="all-inputs">
            <Chosen merge={merge} files={shown} name={all}>
              {all}
            </Chosen>
            <Weight merge={merge} files={shown} name={all.toLowerCase()} />
          </li>
        )}
        {paging.of(shown).map((file) => (
          <li key={file.id}>
            <Chosen merge={merge} files={[file]} name={file.name}>
              <span class="file">
                <FileLabel entry={file} />
              </span>
            </Chosen>
            <Weight merge={merge} files={[file]} name={file.name} />
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </section>
  );
}

/** A control for one file, or for many at once. */
interface Props {
  merge: Merge;
  files: Entry[];
  name: string;
}

function Chosen({ merge, files, name, children }: Props & { children: ComponentChildren }) {
  const count = files.filter((file) => merge.choiceOf(file).chosen).length;
  return (
    <label>
      {" "}
      <input
        type="checkbox"
        aria-label={name}
        checked={count === files.length}
        indeterminate={count > 0 && count < files.length}
        onChange={(event) => merge.choose(files, { chosen: event.currentTarget.checked })}
      />
      {children}
    </label>
  );
}

function Weight({ merge, files, name }: Props) {
  const choices = files.map((file) => merge.choiceOf(file));
  const weights = new Set(choices.map(({ weight }) => weight));
  const [common] = weights.size === 1 ? weights : [];
  return (
    <label class="weight">
      <span aria-hidden="true">weight</span>
      <input
        inputMode="numeric"
        autocomplete="off"
        aria-label={`Weight of ${name}`}
        aria-invalid={common !== undefined && !isWeight(common)}
        placeholder={common === undefined ? "varies" : undefined}
        disabled={!choices.some(({ chosen }) => chosen)}
        value={common ?? ""}
        onInput={(event) => merge.choose(files, { weight: event.currentTarget.value })}
      />
    </label>
  );
}
