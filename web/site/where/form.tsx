import type { ComponentChildren } from "preact";
import type { Fields } from "./fields.ts";
import type { Locator } from "./locator.ts";

type Named<T> = { [K in keyof Fields]: T extends Fields[K] ? K : never }[keyof Fields];

interface FormProps {
  fields: Fields;
  change(changes: Partial<Fields>): void;
  releases: Locator["releases"];
}

/** A phone would otherwise correct a path as if it were prose. */
const VERBATIM = { spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;

export function Form({ fields, change, releases }: FormProps) {
  const typed = (name: Named<string>) => ({
    ...VERBATIM,
    value: fields[name],
    onInput: (event: { currentTarget: { value: string } }) =>
      change({ [name]: event.currentTarget.value }),
  });
  const text = (name: Named<string>, label: ComponentChildren, placeholder = "not set") => (
    <label class="field" key={name}>
      <span>{label}</span>
      <input type="text" placeholder={placeholder} {...typed(name)} />
    </label>
  );
  const variable = (name: Named<string>) => text(name, <code>{name}</code>);
  const checkbox = (name: Named<boolean>, label: ComponentChildren) => (
    <label class="choice">
      <input
        type="checkbox"
        checked={fields[name]}
        onChange={(event) => change({ [name]: event.currentTarget.checked })}
      />
      <span>{label}</span>
    </label>
  );
  const output = (value: Fields["output"], label: string) => (
    <label class="choice">
      <input
        type="radio"
        name="output"
        checked={fields.output === value}
        onChange={() => change({ output: value })}
      />
      {label}
    </label>
  );
  const isRaw = fields.output === "profraw";

  return (
    <form class="card question" aria-label="Settings" onSubmit={(event) => event.preventDefault()}>
      <fieldset>
        <legend>How it was built</legend>
        <div class="outputs" role="radiogroup" aria-label="The file to find">
          {output("profraw", "For a .profraw")}
          {output("gcda", "For gcov's .gcda")}
        </div>
        {isRaw ? (
          <>
            <label class="field">
              <span>Compiler flags, or the whole command</span>
              <textarea rows={3} placeholder="-fprofile-instr-generate" {...typed("flags")} />
            </label>
            <label class="field">
              <span>Release of the compiler</span>
              <select
                value={fields.llvm || releases[0]?.llvm}
                onChange={(event) => change({ llvm: event.currentTarget.value })}
              >
                {releases.map(({ llvm, label }) => (
                  <option key={llvm} value={llvm}>
                    {label}
                  </option>
                ))}
              </select>
            </label>
            {checkbox(
              "setsFilename",
              <>
                It calls <code>__llvm_profile_set_filename</code>
              </>,
            )}
            {fields.setsFilename && text("filename", "Argument of the call", "NULL")}
          </>
        ) : (
          <>
            {text("gcda", "The .gcda path in the program", "/build/main.gcda")}
            <label class="field">
              <span>Compiler</span>
              <select
                value={fields.gcovCompiler}
                onChange={(event) => change({ gcovCompiler: event.currentTarget.value })}
              >
                <option value="">Not known</option>
                <option value="clang">clang</option>
                <option value="gcc">GCC</option>
              </select>
            </label>
          </>
        )}
      </fieldset>
      <fieldset>
        <legend>How it is run</legend>
        {isRaw && variable("LLVM_PROFILE_FILE")}
        <div class="pair">
          {text("cwd", "Working directory", "unknown")}
          {isRaw && variable("TMPDIR")}
        </div>
        <div class="pair">
          {variable("GCOV_PREFIX")}
          {variable("GCOV_PREFIX_STRIP")}
        </div>
        {isRaw && checkbox("relocatingRuntime", "The runtime is patched to apply the prefix")}
      </fieldset>
    </form>
  );
}
