// What each fuzz target starts from: the project's fixtures, and what can be made of them.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { rawHeapProfile } from "../../e2e/cli/heap-profile.ts";
import { fixtureProfiles, fixturesIn } from "../fixtures.ts";
import { NATIVE_CLI } from "../setup/products.ts";
import { joined } from "./pieces.ts";
import { dwarfSeeds, mappingSeeds, objectSeeds } from "./program-seeds.ts";

const read = (path: string) => readFileSync(path);

function linkSeeds(path: string): Buffer[] {
  const { stdout } = spawnSync(
    NATIVE_CLI,
    ["check", "--llvm=17", "--link=http://a/", "--link-names", path, "-"],
    { input: read(path).subarray(0, 900) },
  );
  const link = stdout.toString().trim().split("\n").at(-1) ?? "";
  const packed = Buffer.from(link.split(".").at(-2) ?? "", "base64url");
  return [
    Buffer.from(link),
    inflateSync(packed.subarray(packed.findIndex((byte) => byte < 0x80) + 1)),
  ];
}

function sampleSeeds(): Buffer[] {
  const rich = "[main:3 @ f]:9:1\n 1: 4 g:2\n 1: vtables V:2\n 2: g:5\n  1: 5\n !CFGChecksum: 7\n";
  const files = [...fixturesIn("samples").map(read), Buffer.from(rich)];
  const encodings = [["--text"], ["--extbinary"], ["--use-md5", "--compress-all-sections"]];
  const convert = (input: Buffer, flags: string[]) =>
    execFileSync(NATIVE_CLI, ["merge", "-", ...flags, "-o", "-"], { input, stdio: "pipe" });
  return files.flatMap((file) => [file, ...encodings.map((flags) => convert(file, flags))]);
}

/** In every version, raw and indexed. */
function heapSeeds(): Buffer[] {
  const indexed = ["15", "19", "20", "22"].map((llvm) =>
    execFileSync(
      NATIVE_CLI,
      ["merge", "e2e/fixtures/heap/a.memprofdata", "--llvm", llvm, "-o", "-"],
      { stdio: "pipe" },
    ),
  );
  const raw = [1, 2, 3, 4].map((version) => rawHeapProfile(version, 3));
  return [...fixturesIn("heap").map(read), ...indexed, ...raw];
}

function profileSeeds(): Buffer[] {
  return fixtureProfiles().flatMap((path) => [
    read(path),
    ...["--text", "--llvm=23", "--llvm=9"].map((flag) =>
      execFileSync(NATIVE_CLI, ["merge", path, flag, "-o", "-"], { stdio: "pipe" }),
    ),
  ]);
}

const PATCHES = [
  "--- old/a.c\t2020-01-01\n+++ new/a.c\t2020-01-02\n@@ -1,2 +1,3 @@\n a\n+b\n c\n\\ No newline at end of file\n",
  'diff --git "a/\\303\\251.c" "b/\\303\\251.c"\nnew file mode 100644\n--- /dev/null\n+++ "b/\\303\\251.c"\n@@ -0,0 +1 @@\n+a\n',
  "From 1 Mon Sep 17 00:00:00 2001\nSubject: [PATCH 1/2] a\n\n---\ndiff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -3 +3,2 @@ f()\n-a\n+b\n+c\n-- \n" +
    "diff --git a/a.c b/b.c\nrename from a.c\nrename to b.c\n--- a/a.c\n+++ b/b.c\n@@ -1,0 +2 @@\n+d\n",
];

function storedCoverageSeeds(): Buffer[] {
  const flow = ["e2e/fixtures/flow.elf", "e2e/fixtures/flow-a.profraw"];
  const write = (...args: string[]) =>
    execFileSync(NATIVE_CLI, ["coverage", "--format=json", ...args], { stdio: "pipe" });
  return [
    read("e2e/fixtures/coverage/schema-1.json"),
    write("e2e/fixtures/coverage/tally.tar.gz"),
    write(...flow, "--baseline=e2e/fixtures/flow-b.profraw", "--ignore=main"),
    write(...flow, "--sources=e2e/fixtures/flow-sources", "--embed-sources"),
  ];
}

export const SEEDS: Record<string, () => Buffer[]> = {
  raw: profileSeeds,
  indexed: profileSeeds,
  text: profileSeeds,
  doctor: profileSeeds,
  salvage: () => profileSeeds().flatMap((file) => [file, file.subarray(0, 0.9 * file.length)]),
  merger: () => profileSeeds().map((file) => joined(file, file)),
  link: () => fixtureProfiles().flatMap(linkSeeds),
  samples: sampleSeeds,
  heap: heapSeeds,
  objects: objectSeeds,
  mappings: mappingSeeds,
  dwarf: dwarfSeeds,
  patch: () => PATCHES.map((text) => Buffer.from(text)),
  stored_coverage: storedCoverageSeeds,
};
