import type { DecisionTable as Decision, TestVector } from "../../../../engine/types.ts";
import { exact } from "../../../format.ts";

/** A decision can have run in thousands of ways. */
const MOST_TESTS = 32;

const nameOf = (condition: number) => `C${condition + 1}`;

function Cells({ test }: { test: TestVector }) {
  return (
    <>
      {[...test.values].map((value, i) => (
        <td key={i}>{value === "-" ? "–" : value}</td>
      ))}
      <td class="test-result">{test.result ? "T" : "F"}</td>
    </>
  );
}

/** The tests that ran, and under them those that would cover the other conditions. */
export function DecisionTable({ decision, isNamed }: { decision: Decision; isNamed: boolean }) {
  const { conditions, executed } = decision;
  const wanted = new Map<string, { test: TestVector; covers: string[] }>();
  for (const [index, { missing }] of conditions.entries()) {
    for (const test of missing)
      wanted.set(test.values, {
        test,
        covers: [...(wanted.get(test.values)?.covers ?? []), nameOf(index)],
      });
  }
  const isShown = (index: number) =>
    index < MOST_TESTS || conditions.some(({ pair }) => pair.includes(index));
  const hidden = executed.filter((_, index) => !isShown(index)).length;

  return (
    <div class="decision">
      {isNamed && (
        <p class="decision-function">
          <code>{decision.function}</code>
        </p>
      )}
      <ul aria-label="Conditions">
        {conditions.map(({ code, line, column, is_constant, pair, missing }, index) => (
          <li key={index}>
            <strong>{nameOf(index)}</strong> <code>{code || `${line}:${column}`}</code>{" "}
            <span class={is_constant ? "note" : pair.length > 0 ? "is-met" : "is-lacking"}>
              {is_constant
                ? "constant"
                : pair.length > 0
                  ? `✓ shown by tests ${pair.map((test) => test + 1).join(" and ")}`
                  : missing.length > 0
                    ? `✗ needs ${missing.length === 1 ? "one more test" : "two more tests"}`
                    : "✗ a constant keeps it from deciding"}
            </span>
          </li>
        ))}
      </ul>
      <table aria-label="Tests of the decision">
        <thead>
          <tr>
            <th>Test</th>
            {conditions.map((_, index) => (
              <th key={index}>{nameOf(index)}</th>
            ))}
            <th>Result</th>
          </tr>
        </thead>
        <tbody>
          {executed.map(
            (test, index) =>
              isShown(index) && (
                <tr key={index}>
                  <th>{index + 1}</th>
                  <Cells test={test} />
                </tr>
              ),
          )}
          {[...wanted.values()].map(({ test, covers }) => (
            <tr key={test.values} class="is-wanted">
              <th>Add for {covers.join(", ")}</th>
              <Cells test={test} />
            </tr>
          ))}
        </tbody>
      </table>
      {hidden > 0 && <p class="note">{exact(hidden)} more tests ran.</p>}
    </div>
  );
}
