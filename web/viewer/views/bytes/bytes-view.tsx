import { useLayoutEffect } from "preact/hooks";
import type { ByteMap, FileReport } from "../../../engine/types.ts";
import { exact, hex, quantity } from "../../format.ts";
import { type ByteSelection, PAGE_BYTES, rangeOf } from "../../state/byte-selection.ts";
import type { OpenFile } from "../../state/open-file.ts";
import { Icon } from "../icon.tsx";
import { Interrupted } from "../interrupted.tsx";
import { useAnswer } from "../use-answer.ts";
import { useVisits } from "../use-visits.ts";
import { Fields } from "./fields.tsx";
import { HexDump } from "./hex-dump.tsx";
import { missingFrom, SectionMap } from "./section-map.tsx";

export function BytesView({ file, report }: { file: OpenFile; report: FileReport }) {
  const { bytes, selection } = file;
  useLayoutEffect(() => {
    const fault = report.diagnostics.findLast(({ severity }) => severity === "error");
    const range = fault && rangeOf(fault);
    if (range && !selection.range.peek()) selection.select(range);
  }, [file]);

  const offset = selection.pageStart.value;
  const map = useAnswer((signal) => bytes.map(signal), [file]);
  const page = useAnswer(
    async (signal) => ({ ...(await bytes.window({ offset, length: PAGE_BYTES }, signal)), offset }),
    [file, offset],
  );
  const panel = useVisits<HTMLElement>(file, !!map.value && !!page.value);
  const failed = [map, page].find(({ failure }) => failure);

  return (
    <section ref={panel} class="card bytes" aria-label="Bytes">
      <header>
        <h3>{report.gzip && map.value?.size !== report.size ? "Inflated bytes" : "Bytes"}</h3>
        {map.value && <Extent map={map.value} />}
        {map.value && <Navigation selection={selection} map={map.value} />}
      </header>
      {failed && <Interrupted error={failed.failure?.error} retry={failed.retry} />}
      {map.value && <SectionMap map={map.value} selection={selection} />}
      {map.value && page.value && (
        <div class="byte-panes">
          <HexDump page={page.value} map={map.value} selection={selection} />
          <Fields fields={page.value.fields} selection={selection} />
        </div>
      )}
    </section>
  );
}

export function Extent({ map }: { map: ByteMap }) {
  const missing = missingFrom(map);
  return (
    <span class="matches">
      {quantity(map.size, "byte")}
      {missing > 0 && `, and at least ${exact(missing)} missing`}
    </span>
  );
}

function Navigation({ selection, map }: { selection: ByteSelection; map: ByteMap }) {
  function goTo(input: HTMLInputElement) {
    const offset = Number(input.value.replaceAll(",", ""));
    const isValid = Number.isInteger(offset) && offset >= 0 && offset < map.size;
    const last = map.size - 1;
    input.setCustomValidity(isValid ? "" : `Give an offset from 0 to ${last} (0x${hex(last)}).`);
    if (input.reportValidity()) selection.select({ offset, length: 1 });
  }

  return (
    <div class="pager">
      <input
        aria-label="Go to offset"
        placeholder="Go to offset"
        autocomplete="off"
        enterkeyhint="go"
        onKeyDown={(event) => event.key === "Enter" && goTo(event.currentTarget)}
        onInput={(event) => event.currentTarget.setCustomValidity("")}
      />
      <button type="button" aria-label="Earlier bytes" onClick={() => selection.turn(-1, map.size)}>
        <Icon name="previous" />
      </button>
      <button type="button" aria-label="Later bytes" onClick={() => selection.turn(1, map.size)}>
        <Icon name="next" />
      </button>
    </div>
  );
}
