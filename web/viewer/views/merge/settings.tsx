import { quantity } from "../../format.ts";
import type { Merge } from "../../state/merge.ts";
import { Icon } from "../icon.tsx";

// Each shows its flag, because that is what the advice in a diagnostic calls it.
const SWITCHES = [
  { option: "sparse", label: "Omit unexecuted functions", flag: "--sparse" },
  { option: "skipBadInputs", label: "Skip bad inputs", flag: "--failure-mode=all" },
  { option: "salvage", label: "Salvage damaged inputs", flag: "--salvage" },
  { option: "allowMixed", label: "Allow mixed kinds", flag: "--allow-mixed" },
  { option: "dropMemprof", label: "Drop MemProf data", flag: "--drop-memprof" },
  { option: "dropUniformity", label: "Drop GPU uniformity", flag: "--drop-uniformity" },
  { option: "keepVtableSymbols", label: "Keep vtable names", flag: "--keep-vtable-symbols" },
] as const;

// Left open, each follows the inputs.
const SAMPLE_SWITCHES = [
  { option: "skipBadInputs", label: "Skip bad inputs", flag: "--failure-mode=all" },
  { option: "useMd5", label: "Store hashes for names", flag: "--use-md5" },
  { option: "compress", label: "Compress", flag: "--compress-all-sections" },
] as const;

const SAMPLE_ENCODINGS = [
  { id: "", label: "Follow the inputs (.afdo)" },
  { id: "extbinary", label: "Extensible binary (.afdo)" },
  { id: "binary", label: "Binary (.afdo)" },
] as const;

const PATTERNS = [
  { option: "function", label: "Only functions matching", flag: "--function" },
  { option: "noFunction", label: "No functions matching", flag: "--no-function" },
] as const;

export function Settings({ merge }: { merge: Merge }) {
  const options = merge.options.value;
  const count = merge.chosen.value.length;
  const isOfSamples = merge.isOfSamples.value;
  const obstacle = merge.obstacle.value;
  // Not `disabled`, which would take the keyboard's focus away in the middle of a merge.
  const blocked = obstacle !== "" || merge.progress.value !== undefined;

  function onSubmit(event: Event) {
    event.preventDefault();
    if (!blocked) merge.run();
  }

  return (
    <form class="card settings" aria-label="Output" onSubmit={onSubmit}>
      <h2>Output</h2>
      <div class="field">
        <label for="format">Format</label>
        <select
          id="format"
          value={options.text ? "text" : isOfSamples ? (options.encoding ?? "") : "indexed"}
          onChange={({ currentTarget: { value } }) =>
            merge.setOptions({
              text: value === "text",
              encoding: SAMPLE_ENCODINGS.find(({ id }) => id === value)?.id || undefined,
            })
          }
        >
          {(isOfSamples ? SAMPLE_ENCODINGS : [{ id: "indexed", label: "Indexed (.profdata)" }]).map(
            ({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ),
          )}
          <option value="text">Text (.proftext)</option>
        </select>
      </div>
      <div class="field">
        <label for="target">Target release</label>
        <code>--llvm</code>
        <select
          id="target"
          value={options.llvm}
          onChange={(event) => merge.setOptions({ llvm: event.currentTarget.value })}
        >
          <option value="">Follow the inputs</option>
          {merge.targets.value.map(({ llvm, label }) => (
            <option key={llvm} value={llvm}>
              {label}
            </option>
          ))}
        </select>
      </div>
      <div>
        {(isOfSamples ? SAMPLE_SWITCHES : SWITCHES).map(({ option, label, flag }) => (
          <label key={option} class="switch">
            <input
              type="checkbox"
              checked={options[option] ?? false}
              onChange={(event) =>
                merge.setOptions({ [option]: event.currentTarget.checked || undefined })
              }
            />
            {label} <code>{flag}</code>
          </label>
        ))}
      </div>
      <Patterns merge={merge} />
      <button type="submit" class="primary" aria-disabled={blocked} aria-describedby="obstacle">
        <Icon name="merge" />
        {count === 1 ? "Convert" : "Merge"} {quantity(count, "file")}
      </button>
      <p id="obstacle" aria-live="polite">
        {obstacle}
      </p>
    </form>
  );
}

function Patterns({ merge }: { merge: Merge }) {
  const options = merge.options.value;
  const inUse = PATTERNS.some(({ option }) => options[option]);
  return (
    <details>
      <summary>Filter by name {inUse && <span class="tag">in use</span>}</summary>
      {PATTERNS.map(({ option, label, flag }) => (
        <label key={option} class="field">
          {label} <code>{flag}</code>
          <input
            placeholder="A regular expression"
            spellcheck={false}
            autocomplete="off"
            value={options[option] ?? ""}
            onInput={(event) => merge.setOptions({ [option]: event.currentTarget.value })}
          />
        </label>
      ))}
    </details>
  );
}
