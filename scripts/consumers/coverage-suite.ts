// `proflens-cov` in the place of llvm-cov: under cargo-llvm-cov, and on GoogleTest.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { assertSameText } from "../conformance/coverage-suite.ts";
import { execute, inScratchFolder, type Suite } from "../conformance/suite.ts";
import { ensureClang, ensureRust } from "../setup/llvm.ts";
import { NATIVE_CLI, NATIVE_COV } from "../setup/products.ts";

const GOOGLETEST = "/usr/src/googletest/googletest";

async function outputOf(...call: Parameters<typeof execute>): Promise<string> {
  const { status, stdout, stderr } = await execute(...call);
  assert.equal(status, 0, stderr);
  return stdout.toString();
}

async function underCargo(folder: string): Promise<void> {
  const llvm = ensureClang();
  const rust = ensureRust();
  cpSync("scripts/consumers/crate", folder, { recursive: true });
  const cargoWith =
    (LLVM_COV: string, LLVM_PROFDATA: string) =>
    (...args: string[]) =>
      outputOf(join(rust, "cargo"), ["llvm-cov", ...args], {
        cwd: folder,
        env: {
          PATH: [rust, process.env.PATH].join(delimiter),
          CARGO_HOME: join(folder, "home"),
          CARGO_NET_OFFLINE: "true",
          RUSTFLAGS: `-Clinker=${join(llvm, "clang")}`,
          LLVM_COV,
          LLVM_PROFDATA,
        },
      });
  const ours = cargoWith(resolve(NATIVE_COV), resolve(NATIVE_CLI));
  const theirs = cargoWith(join(llvm, "llvm-cov"), join(llvm, "llvm-profdata"));

  // This builds the crate and runs its tests. Each report after it merges those runs anew.
  await ours("--json", "--output-path", "ours.json");
  const totalsOf = (json: string) => JSON.parse(json).data[0].totals;
  const totals = totalsOf(readFileSync(join(folder, "ours.json"), "utf8"));
  assert.deepEqual(totals, totalsOf(await theirs("report", "--json")));
  assert(totals.lines.covered > 0 && totals.lines.covered < totals.lines.count);

  for (const flags of ["--summary-only", "--json", "--lcov", "--codecov", "--show-missing-lines"])
    assertSameText(await ours("report", flags), await theirs("report", flags));
  assertSameText(await ours("report", "--text"), await theirs("report", "--text"));
  await ours("report", "--html", "--output-dir", "pages");
  assert.match(readFileSync(join(folder, "pages/html/index.html"), "utf8"), /words\.rs/);
}

async function onGoogleTest(folder: string): Promise<void> {
  assert(existsSync(GOOGLETEST), `${GOOGLETEST} is missing: install Debian's package googletest`);
  const llvm = ensureClang();
  const tool = (name: string, ...args: string[]) => outputOf(join(llvm, name), args);
  // The later samples each have a main() of their own.
  const samples = readdirSync(join(GOOGLETEST, "samples")).filter((file) =>
    /^sample[1-8](_unittest)?\.cc$/.test(file),
  );
  const sources = ["src/gtest-all.cc", "src/gtest_main.cc", ...samples.map((n) => `samples/${n}`)];
  const objectOf = (source: string) => join(folder, `${basename(source)}.o`);
  const flags = ["-fprofile-instr-generate", "-fcoverage-mapping", "-fcoverage-mcdc", "-w"];
  const headers = [`-I${GOOGLETEST}`, `-I${GOOGLETEST}/include`];
  for (const source of sources) {
    const path = join(GOOGLETEST, source);
    await tool("clang++", ...flags, ...headers, "-c", path, "-o", objectOf(source));
  }
  const [program, run, merged] = ["samples", "run.profraw", "all.profdata"].map((name) =>
    join(folder, name),
  ) as [string, string, string];
  await tool("clang++", ...flags, ...sources.map(objectOf), "-pthread", "-o", program);
  await outputOf(program, [], { env: { LLVM_PROFILE_FILE: run } });
  await tool("llvm-profdata", "merge", run, "-o", merged);

  const details = "-show-expansions -show-line-counts-or-regions -show-branches=count -show-mcdc";
  for (const command of ["export -format=lcov", "export", "report", `show ${details}`]) {
    const args = [...command.split(" "), program];
    assertSameText(
      await outputOf(NATIVE_COV, [...args, `-instr-profile=${run}`]),
      await tool("llvm-cov", ...args, `-instr-profile=${merged}`),
    );
  }
}

export const standInSuite: Suite<unknown> = {
  name: "proflens-cov",
  cases: () => [
    { name: "cargo-llvm-cov gets LLVM's totals", check: () => inScratchFolder(underCargo) },
    { name: "GoogleTest gives llvm-cov's lcov", check: () => inScratchFolder(onGoogleTest) },
  ],
};
