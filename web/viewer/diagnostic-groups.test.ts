import { expect, test } from "vitest";
import type { Account } from "../engine/types.ts";
import { groupByCode } from "./diagnostic-groups.ts";

test("each code has one group, which its gravest diagnostic leads and places", () => {
  const of = (code: string, severity: string) => ({ code, severity });
  const account = {
    diagnostics: [of("failed", "error"), of("dropped", "note")],
    omitted_diagnostics: { dropped: 2 },
    inputs: [
      { name: "a", diagnostics: [of("dropped", "warning")], omitted_diagnostics: { dropped: 5 } },
      { name: "b", diagnostics: [of("cut", "error")] },
      { name: "c", diagnostics: [of("cut", "error")] },
    ],
  };
  const groups = groupByCode(account as unknown as Account).map(({ occurrences, omitted }) => [
    occurrences[0].diagnostic.code,
    occurrences.map(({ file }) => file),
    omitted,
  ]);
  expect(groups).toEqual([
    ["failed", [undefined], 0],
    ["cut", ["b", "c"], 0],
    ["dropped", ["a", undefined], 7],
  ]);
});
