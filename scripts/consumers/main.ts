// npm run consumers [-- RELEASE...] [--only TEXT]: has real compilers and their llvm-cov use what
// proflens merged, and real callers use proflens-cov.
// --only keeps the cases whose "suite: name" contains the text.
import { parseArgs } from "node:util";
import { inScratchFolder, runSuites } from "../conformance/suite.ts";
import { buildNativeCli } from "../setup/products.ts";
import { Compiler } from "./compiler.ts";
import { standInSuite } from "./coverage-suite.ts";
import { editSuite } from "./edit-suite.ts";
import { genhtmlSuite } from "./genhtml-suite.ts";
import { greenSuite, remedySuite } from "./green-suite.ts";
import { guideSuite } from "./guide-suite.ts";
import { sampleMergeSuite } from "./sample-suite.ts";
import { defaultVersionSuite, staticFunctionSuite } from "./small-programs.ts";
import { hashSchemeSuite, localNamesSuite, mixedRunsSuite, ownRunsSuite } from "./suites.ts";

const RELEASES = ["14.0.6", "19.1.7", "22.1.0"];
const SUITES = [
  ownRunsSuite,
  mixedRunsSuite,
  hashSchemeSuite,
  localNamesSuite,
  staticFunctionSuite,
  defaultVersionSuite,
  greenSuite,
  remedySuite,
  editSuite,
  sampleMergeSuite,
  genhtmlSuite,
  standInSuite,
  guideSuite,
];

const { values, positionals } = parseArgs({
  options: { only: { type: "string" } },
  allowPositionals: true,
});
buildNativeCli();
await inScratchFolder(async (scratch) => {
  const releases = positionals.length > 0 ? positionals : RELEASES;
  const compilers = releases.map((release) => new Compiler(release, scratch));
  await runSuites(SUITES, compilers, values.only);
});
