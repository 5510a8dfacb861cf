import { expect, test } from "vitest";
import { piecesOf } from "../../../annotated-source.ts";
import { highlighterFor } from "./highlight.ts";

test("a comment is coloured on each of its lines, wherever the reading starts", async () => {
  const lines = ["int a; /* opens", ...Array(600).fill("return 1;"), "*/ char b = 'x';"];
  const tokensOf = await highlighterFor("a.c", lines, new AbortController().signal);
  const coloured = (index: number) =>
    piecesOf(lines[index], tokensOf?.(index) ?? []).flatMap(({ text, kinds }) =>
      kinds.map((kind) => `${kind} ${text}`),
    );
  expect(coloured(300)).toEqual(["token-comment return 1;"]);
  expect(coloured(601)).toEqual(["token-comment */", "token-keyword char", "token-string 'x'"]);
  expect(coloured(0)).toEqual(["token-keyword int", "token-comment /* opens"]);
});
