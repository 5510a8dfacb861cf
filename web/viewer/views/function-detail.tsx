import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Profile } from "../../engine/documents.ts";
import type { FunctionDetail as Detail, ValueSite } from "../../engine/types.ts";
import { exact, hex, percent, share } from "../format.ts";
import { Facts } from "./facts.tsx";
import { Icon } from "./icon.tsx";
import { Interrupted } from "./interrupted.tsx";
import { Paged } from "./paged.tsx";
import { useAnswer } from "./use-answer.ts";

interface Props {
  profile: Profile;
  id: number;
  onClose(): void;
  onCompare?(detail: Detail): void;
  /** Resolves to whether the programs have the function. */
  onShowSource?(name: string): Promise<boolean>;
}

export function FunctionDetail({ profile, id, onClose, onCompare, onShowSource }: Props) {
  const { value, failure, retry } = useAnswer(
    (signal) => profile.functionDetail(id, signal),
    [profile, id],
  );
  const title = useRef<HTMLElement>(null);
  // In a narrow viewer it opens below the table, where it could go unnoticed.
  useLayoutEffect(() => title.current?.scrollIntoView({ block: "nearest" }), []);

  return (
    <section
      class="detail"
      aria-label="Function detail"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
    >
      <header ref={title}>
        <h4>{value?.demangled || "…"}</h4>
        <button type="button" class="quiet" aria-label="Close function detail" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {value && onCompare && (
        <button type="button" class="to-comparison" onClick={() => onCompare(value)}>
          <Icon name="compare" />
          Compare this function
        </button>
      )}
      {value && onShowSource && (
        <SourceButton key={`source ${value.id}`} show={() => onShowSource(value.name)} />
      )}
      {value && <Parts key={value.id} profile={profile} detail={value} />}
    </section>
  );
}

function SourceButton({ show }: { show(): Promise<boolean> }) {
  const [isAbsent, setIsAbsent] = useState(false);
  if (isAbsent)
    return (
      <p class="note" role="status">
        No open program has a coverage mapping for this function.
      </p>
    );
  return (
    <button type="button" class="to-comparison" onClick={async () => setIsAbsent(!(await show()))}>
      <Icon name="coverage" />
      Show its source
    </button>
  );
}

function Parts({ profile, detail }: { profile: Profile; detail: Detail }) {
  const { id, name, demangled } = detail;
  const facts = [
    { label: "Stored name", value: name !== demangled && <code>{name}</code> },
    { label: "File", value: detail.file && <code>{detail.file}</code> },
    { label: "Hash", value: <code>0x{hex(detail.hash, 16)}</code> },
    { label: "Total count", value: exact(detail.total) },
    { label: "Context-sensitive", value: detail.context_sensitive && "yes" },
    { label: "Pseudo count", value: detail.pseudo },
    { label: "Uniformity data", value: detail.uniformity && "present" },
  ];
  return (
    <>
      <Facts facts={facts} />
      <Paged
        title="Counters"
        total={detail.counters}
        pageSize={50}
        load={(range, signal) => profile.counters(id, range, signal)}
      >
        {(counts, first) => <Counters counts={counts} first={first} largest={detail.max} />}
      </Paged>
      {detail.value_sites > 0 && (
        <Paged
          title="Value sites"
          total={detail.value_sites}
          pageSize={10}
          load={(range, signal) => profile.valueSites(id, range, signal)}
        >
          {(sites) => sites.map((site) => <Site key={site.label} site={site} />)}
        </Paged>
      )}
      {detail.bitmap_bytes > 0 && (
        <Paged
          title="Bitmap bytes"
          total={detail.bitmap_bytes}
          pageSize={48}
          load={(range, signal) => profile.bitmap(id, range, signal)}
        >
          {(bytes, first) => <Bitmap bytes={bytes} first={first} />}
        </Paged>
      )}
    </>
  );
}

function Counters(props: { counts: bigint[]; first: number; largest: bigint }) {
  return (
    <table class="counts">
      <tbody>
        {props.counts.map((count, i) => (
          <tr key={i}>
            <th scope="row" class="index">
              {exact(props.first + i)}
            </th>
            <td class="heat" style={{ "--share": share(count, props.largest) }}>
              {exact(count)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Site({ site }: { site: ValueSite }) {
  return (
    <table class="counts site">
      <caption>
        {site.label} {site.values.length === 0 && <span>no values</span>}
      </caption>
      <tbody>
        {site.values.map(({ display, count }, i) => (
          <tr key={i}>
            <th scope="row">{display}</th>
            <td>{exact(count)}</td>
            <td class="heat" style={{ "--share": share(count, site.total) }}>
              {percent(share(count, site.total))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const BITS = [7, 6, 5, 4, 3, 2, 1, 0];

function Bitmap({ bytes, first }: { bytes: number[]; first: number }) {
  return (
    <ol class="bitmap">
      {bytes.map((byte, i) => (
        <li key={i} title={`Byte ${first + i}, highest bit first`}>
          <code>0x{hex(byte, 2)}</code>
          {BITS.map((bit) => (
            <span key={bit} class={(byte >> bit) & 1 ? "bit set" : "bit"} />
          ))}
        </li>
      ))}
    </ol>
  );
}
