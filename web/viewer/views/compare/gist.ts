import type { Figures } from "../../../engine/types.ts";
import { percent, quantity } from "../../format.ts";

/** Below this, a difference in shape is worth a sentence. */
const ALIKE = 0.999;

/** Whether the counts fell, but are spread as they were: as when some runs are lost. */
export const hasOnlyLostCounts = ({ overlap, total_ratio }: Figures) =>
  overlap >= ALIKE && (total_ratio ?? 1) < 1;

function totalGist({ base_total, new_total, total_ratio }: Figures): string {
  if (base_total === new_total) return "";
  if (total_ratio === null) return "The base has no counts.";
  if (total_ratio < 1) return `The new profile has lost ${percent(1 - total_ratio)} of the counts.`;
  return `The new profile has ${percent(total_ratio - 1)} more counts.`;
}

/** What changed, in a sentence or a few. */
export function gistOf(figures: Figures): string {
  const { overlap, statuses, base_total, new_total } = figures;
  const { same, changed, ...unmatched } = statuses;
  const functions = Object.entries(unmatched)
    .filter(([, { functions }]) => functions > 0)
    .map(([status, { functions }]) => `${quantity(functions, "function")} ${status}`);
  if (functions.length === 0 && changed.functions === 0)
    return "The two profiles have the same counts.";
  const spread =
    overlap < ALIKE
      ? `${percent(1 - overlap)} of the counts lie elsewhere than in the base.`
      : `The counts are spread ${overlap < 1 - 1e-9 ? "nearly " : ""}as in the base${hasOnlyLostCounts(figures) ? ", as when some runs are missing" : ""}.`;
  const sentences = [
    totalGist(figures),
    base_total > 0n && new_total > 0n && spread,
    functions.length > 0 && `${functions.join(", ")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
