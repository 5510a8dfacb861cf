import { expect, test } from "vitest";
import type { Diagnostic } from "../engine/types.ts";
import { groupedMessage } from "./format.ts";

test("only the figures of a message are grouped", () => {
  const message = 'in 12000.profraw, "f 12000" has 12000 counters at offset 4096, since 2017';
  const diagnostic = { message, offset: 4096, facts: { count: 12000 } } as unknown as Diagnostic;
  expect(groupedMessage(diagnostic)).toBe(
    'in 12000.profraw, "f 12000" has 12,000 counters at offset 4,096, since 2017',
  );
});
