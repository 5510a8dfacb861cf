// npm run conformance -- CORPUS [--only TEXT]: compares proflens with LLVM's answers on a corpus.
// --only keeps the cases whose "suite: name" contains the text.

import { parseArgs } from "node:util";
import { ScriptError } from "../setup/process.ts";
import { buildCore, buildNativeCli, buildNodeCli } from "../setup/products.ts";
import { Corpus } from "./corpus.ts";
import { correlationSuite } from "./correlation-suite.ts";
import { coverageFlagsSuite } from "./coverage-flags-suite.ts";
import { coverageSuite } from "./coverage-suite.ts";
import { faultsSuite } from "./faults-suite.ts";
import { heapSuite } from "./heap-suite.ts";
import { mergeSuite } from "./merge-suite.ts";
import { overlapSuite } from "./overlap-suite.ts";
import { programsSuite } from "./programs-suite.ts";
import { readingSuite } from "./reading-suite.ts";
import { sampleSuite } from "./sample-suite.ts";
import { showSuite } from "./show-suite.ts";
import { runSuites, type Suite } from "./suite.ts";
import { whereSuite } from "./where-suite.ts";

const SUITES: Suite[] = [
  readingSuite,
  showSuite,
  mergeSuite,
  faultsSuite,
  whereSuite,
  overlapSuite,
  programsSuite,
  coverageSuite,
  coverageFlagsSuite,
  correlationSuite,
  sampleSuite,
  heapSuite,
];

const { values, positionals } = parseArgs({
  options: { only: { type: "string" } },
  allowPositionals: true,
});
if (positionals.length !== 1 || positionals[0] === undefined) {
  throw new ScriptError("usage: npm run conformance -- CORPUS [--only TEXT]");
}
const corpus = new Corpus(positionals[0]);
buildNativeCli();
buildNodeCli();
await buildCore();
await runSuites(SUITES, corpus, values.only);
