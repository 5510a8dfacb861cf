import { fileSize, quantity } from "../format.ts";
import type { FileSet } from "../state/file-set.ts";
import { FileName } from "./file-label.tsx";
import { Pager, usePaging } from "./pager.tsx";

const PAGE_FILES = 10;

/** The logs, objects and other files that came with the profiles. */
export function SetAsideFiles({ files }: { files: FileSet }) {
  const others = files.setAside.value;
  const paging = usePaging(others.length, PAGE_FILES);
  if (others.length === 0) return null;
  return (
    <details class="card set-aside">
      <summary>{quantity(others.length, "other file")} set aside</summary>
      <p class="note">These are not profiles. Open one alone to learn what it is.</p>
      <ul>
        {paging.of(others).map(({ name, size }, i) => (
          <li key={i}>
            <FileName name={name} />
            <span>{fileSize(size)}</span>
          </li>
        ))}
      </ul>
      <Pager paging={paging} />
    </details>
  );
}
