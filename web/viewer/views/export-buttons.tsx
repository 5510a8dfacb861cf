import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { isCancellation, messageOf } from "../../engine/errors.ts";
import type { ExportFormat } from "../../engine/types.ts";
import { download } from "../download.ts";
import { Icon } from "./icon.tsx";

/** What the exports below are made from, which their names begin with. */
export const DownloadSubject = createContext("");

/** Those choices of a table that say which rows it has. */
export interface Selection {
  layer?: string;
  filter?: string;
  search?: string;
  subject?: number;
  body?: number;
}

const slugOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");

function wordsFor({ layer, filter, search, subject, body }: Selection): string[] {
  const words = [layer !== "plain" && layer, filter !== "all" && filter, search, subject, body];
  return words.map((word) => (word ? slugOf(String(word)) : ""));
}

/** `save` names the file by the subject and the given words. */
function useSaving() {
  const subject = useContext(DownloadSubject);
  const [failure, setFailure] = useState("");
  async function save(write: () => Promise<Blob>, ...words: string[]) {
    setFailure("");
    try {
      download(new File([await write()], [subject, ...words].filter(Boolean).join(".")));
    } catch (error) {
      if (!isCancellation(error)) setFailure(`Not exported: ${messageOf(error)}`);
    }
  }
  return { failure, save };
}

export function DownloadButton(props: {
  label: string;
  title: string;
  suffix: string;
  write(): Promise<Blob>;
}) {
  const { failure, save } = useSaving();
  return (
    <span class="exports">
      {failure && <span role="alert">{failure}</span>}
      <button type="button" title={props.title} onClick={() => save(props.write, props.suffix)}>
        <Icon name="drop" />
        {props.label}
      </button>
    </span>
  );
}

export function ExportButtons({
  name,
  selection,
  write,
}: {
  name: string;
  selection: Selection;
  write(format: ExportFormat): Promise<Blob>;
}) {
  const { failure, save } = useSaving();
  return (
    <span class="exports">
      {failure && <span role="alert">{failure}</span>}
      {(["csv", "json"] as const).map((format) => (
        <button
          key={format}
          type="button"
          class="quiet"
          aria-label={`Export ${name} as ${format.toUpperCase()}`}
          onClick={() => save(() => write(format), slugOf(name), ...wordsFor(selection), format)}
        >
          <Icon name="drop" />
          {format.toUpperCase()}
        </button>
      ))}
    </span>
  );
}
