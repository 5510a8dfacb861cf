import { quantity } from "../../format.ts";
import type { FileSet } from "../../state/file-set.ts";
import { FileName } from "../file-label.tsx";
import { Icon } from "../icon.tsx";
import { Pager, usePaging } from "../pager.tsx";

const PAGE_PROGRAMS = 5;

export function ProgramList({ files }: { files: FileSet }) {
  const programs = files.programs.value;
  const paging = usePaging(programs.length, PAGE_PROGRAMS);
  if (programs.length === 0) return null;
  return (
    <section class="card file-list program-list" aria-label="Programs">
      <header>
        <h2>{quantity(programs.length, "program")}</h2>
      </header>
      <ul>
        {paging.of(programs).map((program, i) => (
          <li key={i}>
            <button
              type="button"
              class="file"
              aria-pressed={program === files.selectedProgram.value}
              onClick={() => {
                files.selectedProgram.value = program;
              }}
            >
              <Icon name={program.report.status === "ok" ? "program" : program.report.status} />
              <FileName name={program.report.name} />
              <span class="file-facts">{program.report.format_label}</span>
            </button>
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </section>
  );
}
