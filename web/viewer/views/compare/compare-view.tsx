import type { Comparison } from "../../../engine/documents.ts";
import type { Figures, Verdict } from "../../../engine/types.ts";
import { stemOf } from "../../download.ts";
import { exact, percent } from "../../format.ts";
import type { Compare } from "../../state/compare.ts";
import type { Session } from "../../state/session.ts";
import { Choice, LAYERS } from "../choice.tsx";
import { DownloadSubject } from "../export-buttons.tsx";
import { Facts } from "../facts.tsx";
import { FileName } from "../file-label.tsx";
import { GroupedDiagnostics } from "../grouped-diagnostics.tsx";
import { Interrupted } from "../interrupted.tsx";
import { useAnswer } from "../use-answer.ts";
import { Changes } from "./changes.tsx";
import { gistOf } from "./gist.ts";

export function CompareView({ session }: { session: Session }) {
  const { compare } = session;
  const pair = compare.pair.value;
  const comparison = compare.comparison.value;
  if (!pair || !comparison)
    return <p class="card placeholder">Open a second profile to compare this one with.</p>;
  const { base, next } = pair;
  return (
    <div class="compare">
      <h2 class="visually-hidden">Comparison</h2>
      <div class="card pair">
        <FilePicker
          label="Base"
          compare={compare}
          current={base.id}
          onChoose={(id) => compare.choose(id, next.id)}
        />
        <button type="button" onClick={() => compare.choose(next.id, base.id)}>
          Swap
        </button>
        <FilePicker
          label="New"
          compare={compare}
          current={next.id}
          onChoose={(id) => compare.choose(base.id, id)}
        />
      </div>
      <DownloadSubject value={`${stemOf(base.name)}-to-${stemOf(next.name)}`}>
        <Outcome session={session} comparison={comparison} />
      </DownloadSubject>
    </div>
  );
}

/** A narrow menu cuts a longer one off at its end, where files differ. */
const NAME_THAT_FITS = 32;

function FilePicker(props: {
  label: string;
  compare: Compare;
  current: number;
  onChoose(id: number): void;
}) {
  const id = `compare-${props.label}`;
  const name = props.compare.candidates.value.find((file) => file.id === props.current)?.name ?? "";
  return (
    <div>
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.current}
        onChange={(event) => props.onChoose(Number(event.currentTarget.value))}
      >
        {props.compare.candidates.value.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {name.length > NAME_THAT_FITS && <FileName name={name} />}
    </div>
  );
}

const hasBothLayers = ({ base, new: next }: Verdict) =>
  [base, next].some(({ summary }) => summary && summary.context_sensitive_functions > 0);

function Outcome({ session, comparison }: { session: Session; comparison: Comparison }) {
  const { value, failure, retry } = useAnswer(
    async (signal) => {
      const verdict = await comparison.verdict(signal);
      const inputs = [verdict.base, verdict.new].map(({ name, diagnostics }) => ({
        name,
        diagnostics: diagnostics.filter(({ severity }) => severity !== "note"),
      }));
      return { comparison, verdict, findings: { diagnostics: verdict.diagnostics, inputs } };
    },
    [comparison],
  );
  if (failure) return <Interrupted error={failure.error} retry={retry} />;
  if (value?.comparison !== comparison) return <p class="card placeholder">Comparing…</p>;
  const { figures } = value.verdict;
  return (
    <>
      <GroupedDiagnostics session={session} findings={value.findings} />
      {figures && hasBothLayers(value.verdict) && (
        <Choice
          label="Records"
          options={LAYERS}
          current={figures.layer}
          onChoose={(layer) => {
            session.compare.chooseLayer(layer);
          }}
        />
      )}
      {figures && <Scores figures={figures} />}
      {figures && (
        <Changes
          compare={session.compare}
          comparison={comparison}
          figures={figures}
          isOfSamples={!!value.verdict.base.sample}
        />
      )}
    </>
  );
}

function Scores({ figures }: { figures: Figures }) {
  const { overlap, base_total, new_total, total_ratio, discarded_share, statuses } = figures;
  const ofBase = (part: number) => (
    <>
      {percent(part)} <small>of the base's counts</small>
    </>
  );
  const facts = [
    { label: "Overlap", value: `${(100 * overlap).toFixed(3)}%` },
    {
      label: "Total count, new against base",
      value: (
        <>
          {total_ratio === null ? "–" : percent(total_ratio)}{" "}
          <small>
            {exact(base_total)} → {exact(new_total)}
          </small>
        </>
      ),
    },
    { label: "A compiler would discard as stale", value: ofBase(discarded_share) },
    {
      label: "It would miss as renamed",
      value: statuses.renamed.functions > 0 && ofBase(statuses.renamed.base_share),
    },
  ];
  return (
    <section class="card scores" aria-label="Scores">
      <p class="gist">{gistOf(figures)}</p>
      <Facts class="figures" facts={facts} />
    </section>
  );
}
