// The published JSON Schema, against what the command writes.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { fixtureProfiles } from "../../scripts/fixtures.ts";
import { describeBothBuilds, fixture, fixtureBytes, folderWith, textRecord } from "./cli.ts";

// A later release may add fields, so the schema allows more. Today's output must have no more.
const schema = JSON.parse(readFileSync("dist/site/schema.json", "utf8"), (_key, value) =>
  value?.type === "object" ? { additionalProperties: false, ...value } : value,
);
const ajv = new Ajv2020().addSchema(schema, "proflens");

function faultsIn(text: string, document: string) {
  ajv.validate(`proflens#/$defs/${document}`, JSON.parse(text));
  return ajv.errors ?? [];
}

describeBothBuilds("the JSON Schema", (cli) => {
  test("holds for each document, of good files and of bad ones", () => {
    const cwd = folderWith({
      "runs/cut.profraw": fixtureBytes("ir.profraw").subarray(0, 900),
      "runs/test.log": "PASS\n",
      "runs/old.proftext": textRecord("f", [1, 2]) + textRecord("a.c:g"),
      "runs/new.proftext": textRecord("f", [2n ** 64n - 3n]) + textRecord("b.c:g", [1], 2),
    });
    const [cut, old, next] = ["runs/cut.profraw", "runs/old.proftext", "runs/new.proftext"];
    const shown = [
      cut,
      fixture("vtable.profraw"),
      fixture("temporal.profraw"),
      fixture("ir.profdata"),
    ];
    const flow = ["flow.elf", "flow-a.profraw", "flow-b.profraw"]
      .map((name) => resolve("e2e/fixtures", name))
      .toSpliced(2, 0, "--baseline");
    const commands = [
      ["CheckDocument", "check", "--json", "--link=https://example.org/", "runs"],
      ...shown.map((file) => ["ShowDocument", "show", "--json", file]),
      ["DiffDocument", "diff", "--json", "--function=f", "--min-overlap=99", old, next],
      ["DiffDocument", "diff", "--json", old, cut],
      ["Account", "merge", "--report=-", "--failure-mode=all", "-o", "out", "runs"],
      ["WhereDocument", "where", "--json", "--flag=-fprofile-generate"],
      ["WhereDocument", "where", "--json", "--flag=-O2"],
      ["CoverageDocument", "coverage", "--format=json", "runs"],
      ["CoverageDocument", "coverage", "--format=json", "--diff=/dev/null", ...flow],
    ] as [string, ...string[]][];
    for (const [document, ...args] of commands)
      expect(faultsIn(cli.run(args, { cwd }).stdout, document), args.join(" ")).toEqual([]);
    const all = cli.run(["check", "--json", ...fixtureProfiles()]).stdout;
    expect(faultsIn(all, "CheckDocument")).toEqual([]);
    expect(faultsIn(all.replace('"gzip"', '"zip"'), "CheckDocument")).not.toEqual([]);
  });
});
