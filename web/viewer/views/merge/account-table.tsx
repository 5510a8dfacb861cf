import { useMemo, useState } from "preact/hooks";
import type { InputAccount } from "../../../engine/types.ts";
import { brief, exact, percent, quantity } from "../../format.ts";
import { useFileFilter } from "../file-filter.tsx";
import { FileName } from "../file-label.tsx";
import { Icon } from "../icon.tsx";
import { Pager, usePaging } from "../pager.tsx";
import { type Status, StatusBadge } from "../status.tsx";

const PAGE_INPUTS = 20;

export function AccountTable({
  inputs,
  isWritten,
}: {
  inputs: InputAccount[];
  isWritten: boolean;
}) {
  // If nothing was written, an input that could be read went nowhere.
  const statusOf = ({ status, kind }: InputAccount) => (kind && !isWritten ? "unmerged" : status);
  const [byShare, setByShare] = useState(false);
  const ordered = useMemo(
    () => (byShare ? inputs.toSorted((a, b) => b.share - a.share) : inputs),
    [inputs, byShare],
  );
  const { shown, controls, key } = useFileFilter(ordered, statusOf, "Filter the account");
  const paging = usePaging(shown.length, PAGE_INPUTS, `${byShare} ${key}`);
  if (inputs.length === 0) return null;
  return (
    <section class="card listing account" aria-label="Account">
      <header>
        <h3>Account</h3>
        <span class="matches">{quantity(inputs.length, "input")}</span>
        {controls}
      </header>
      <table>
        <thead>
          <tr>
            <th scope="col">Input</th>
            <th scope="col" class="status">
              Status
            </th>
            <th scope="col" class="number wide">
              Functions
            </th>
            <th scope="col" class="number wide">
              Total count
            </th>
            <th scope="col" class="number wide">
              Weight
            </th>
            <th scope="col" class="number share" aria-sort={byShare ? "descending" : undefined}>
              <button type="button" class="link" onClick={() => setByShare(!byShare)}>
                Share
                {byShare && <Icon name="down" />}
              </button>
            </th>
          </tr>
        </thead>
        <tbody>
          {paging.of(shown).map((input, i) => (
            <Row key={i} input={input} status={statusOf(input)} />
          ))}
        </tbody>
      </table>
      {shown.length === 0 && <p class="placeholder">No file matches.</p>}
      <Pager paging={paging} />
    </section>
  );
}

function Row({ input, status }: { input: InputAccount; status: Status }) {
  const { name, total_count, share } = input;
  const wentIn = input.kind !== null;
  const facts = [
    input.diagnostics.find(({ severity }) => severity !== "note")?.code,
    input.format && input.format_label,
    input.kind_label,
    ...input.binary_ids.map((id) => `binary id ${id}`),
  ];
  return (
    <tr>
      <th scope="row">
        <FileName name={name} />
        <span class="input-facts">{facts.filter(Boolean).join(" · ")}</span>
      </th>
      <td>
        <StatusBadge status={status} />
      </td>
      <td class="number wide">{wentIn && exact(input.functions)}</td>
      <td class="number wide" title={exact(total_count)}>
        {wentIn && brief(total_count)}
      </td>
      <td class="number wide">{wentIn && brief(input.weight)}</td>
      <td class="number heat" style={{ "--share": share }}>
        {wentIn && percent(share)}
      </td>
    </tr>
  );
}
