import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, folderWith } from "./cli.ts";

const flow = (name: string) => readFileSync(join("e2e/fixtures", name));

/** A project whose build folder has a program, two runs and a log. */
function project(more: Record<string, string | Uint8Array> = {}): string {
  const folder = folderWith({
    "build/app": flow("flow.elf"),
    "build/runs/a.profraw": flow("flow-a.profraw"),
    "build/runs/b.profraw": flow("flow-b.profraw"),
    "build/test.log": "PASS\n",
    ...more,
  });
  cpSync("e2e/fixtures/flow-sources", folder, { recursive: true });
  return folder;
}

function edit(path: string, change: (text: string) => string): void {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

const PATCH = `diff --git a/src/main.c b/src/main.c
--- a/src/main.c
+++ b/src/main.c
@@ -24,0 +25,3 @@
+  if (0) {
+    total = -1;
+  } else if (sizeof(int) >= 2 && n) {
`;

describeBothBuilds("coverage", (cli) => {
  const run = (cwd: string, ...args: string[]) => cli.run(["coverage", ...args], { cwd });
  const json = (cwd: string, ...args: string[]) =>
    JSON.parse(run(cwd, ...args, "--format=json").stdout);

  test("a patch is not taken for a namesake's, nor read newest first", () => {
    const commit = (blobs: string) => PATCH.replace("--- a", `index ${blobs} 100644\n--- a`);
    const cwd = project({
      "main.c": "int unbuilt;\n",
      "root.diff": PATCH.replaceAll("src/main.c", "main.c"),
      "log.diff": commit("bbbbbbb..ccccccc") + commit("aaaaaaa..bbbbbbb"),
    });
    expect(json(cwd, "build", "--diff=root.diff", "--sources=.").patch).toEqual({
      lines: { count: 0, covered: 0 },
      other_files: ["main.c"],
    });
    expect(run(cwd, "build", "--diff=log.diff")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--reverse"),
    });
  });

  test("reports on a build folder, alike in each format", () => {
    const cwd = project();
    const text = run(cwd, "build");
    expect(text).toMatchObject({ status: 0, stderr: expect.not.stringMatching(/warning|error/) });
    expect(text.stdout).toMatch(/^ {2}main\.c +78\.0% .* 26, 31, 34-35, 42-46$/m);
    expect(text.stdout).toMatch(/^Lines +83\.3% +70 of 84$/m);
    const report = json(cwd, "build");
    expect(report.totals).toEqual({
      lines: { count: 84, covered: 70 },
      functions: { count: 10, covered: 8 },
      regions: { count: 108, covered: 85 },
      branches: { count: 72, covered: 54 },
      conditions: { count: 0, covered: 0 },
    });
    expect(report.set_aside).toEqual([{ name: "build/test.log", size: 5 }]);
    const lcov = run(cwd, "build", "--format=lcov", "-j1").stdout;
    expect([lcov.match(/^DA:/gm)?.length, lcov.match(/^BRDA:/gm)?.length]).toEqual([84, 72]);
    expect(run(cwd, "build", "--format=lcov", "-j3").stdout).toBe(lcov);
    expect(lcov).toContain("FN:42,46,never_called\n");
    expect(run(cwd, "build", "--format=lcov", "--lcov-version=1").stdout).toContain(
      "FN:42,never_called\n",
    );
    expect(run(cwd, "build", "--format=cobertura").stdout).toContain(
      'lines-covered="70" lines-valid="84" branches-covered="54" branches-valid="72"',
    );
    expect(run(cwd, "build", "--format=markdown").stdout).toContain("| Lines | 70 | 84 | 83.3% |");
  });

  test("applies markers, names a stale source, and says what it left out", () => {
    const cwd = project();
    edit(join(cwd, "src/main.c"), (text) =>
      `\ufeff${text.replace("total = -1;", "$& // LCOV_EXCL_LINE")}`.replaceAll("\n", "\r\n"),
    );
    edit(join(cwd, "src/machine.c"), (text) => `// A licence.\n\n${text}`);
    const args = [".", "--sources", "..", "--ignore", "\\.inc$"];
    const { status, stdout, stderr } = run(join(cwd, "build"), ...args);
    expect(status).toBe(0);
    expect(stderr.match(/^warning.*/gm)).toEqual([
      expect.stringContaining("[stale-source]: the source ../src/machine.c is not"),
    ]);
    expect(stdout).toContain("Ignored by their paths: 1 file.\nExcluded by markers: 1 line.");
    expect(json(join(cwd, "build"), ...args).filtered).toMatchObject({
      ignored_files: ["src/ops.inc"],
      by_markers: { lines: { count: 1, covered: 0 } },
    });
  });

  test("gates the lines of a patch, and still writes its report", () => {
    const cwd = project();
    const gated = (least: string, input = PATCH) =>
      cli.run(["coverage", "build", "--diff=-", `--min-changed=${least}`], { cwd, input });
    expect(gated("66.6").status).toBe(0);
    expect(gated("66.7")).toEqual({
      status: 1,
      stdout: expect.stringMatching(/Changed lines: 66.6% \(2 of 3\)\n {2}src\/main.c .* {2}26\n/),
      stderr: expect.stringContaining("error[threshold-missed]"),
    });
    expect(gated("0", "fatal: bad revision\n")).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("this is not a patch"),
    });
  });

  test("does not count a baseline in the build folder among its runs", () => {
    const cwd = project();
    const lines = (name: string) => json(cwd, "build/app", `build/runs/${name}`).totals.lines;
    const { totals, baseline } = json(cwd, "build", "--baseline", "build/runs/a.profraw");
    expect([totals.lines, baseline.lines]).toEqual([lines("b.profraw"), lines("a.profraw")]);
    expect(baseline.lost).toBe(70 - totals.lines.covered);
    expect(baseline.gained).toBe(70 - baseline.lines.covered);
    expect(baseline.lost * baseline.gained).toBeGreaterThan(0);
  });

  test("gives the same again with its output among the inputs", () => {
    const cwd = project();
    for (const [format, output, file] of [
      ["json", "build/app.profile.json", ""],
      ["html", "build/html", "index.html"],
    ] as const) {
      const outcome = () => [
        run(cwd, "build", "--format", format, "-o", output),
        readFileSync(join(cwd, output, file), "utf8"),
      ];
      const first = outcome();
      expect(outcome()).toEqual(first);
    }
  });

  test("removes its own stale pages, and touches nothing else", () => {
    const cwd = project({
      "out/pages/notes-0123456789abcdef.html": "mine",
      "theirs/index.html": "",
    });
    const pages = () => readdirSync(join(cwd, "out/pages")).map((name) => name.split("-")[0]);
    expect(run(cwd, "build", "--format=html", "-o", "out").status).toBe(0);
    const page = readdirSync(join(cwd, "out/pages")).find((name) => name.startsWith("main_c"));
    expect(readFileSync(join(cwd, "out/pages", `${page}`), "utf8")).toContain("<mark>s[0]</mark>");
    run(cwd, "build", "--format=html", "-o", "out", "--ignore=src/");
    expect(pages().sort()).toEqual(["notes", "proflens.css", "util_h"]);
    expect(run(cwd, "build", "--format=html", "-o", "theirs").status).toBe(2);
    expect(existsSync(join(cwd, "theirs/pages"))).toBe(false);
  });

  test.each([
    ["-o build/app", "would replace the program or profile build/app"],
    ["-o link", "would replace the program or profile link"],
    ["-o src/main.c", "would replace the source src/main.c"],
    ["--diff a.patch -o a.patch", "would replace the input a.patch"],
    ["--format html", "needs a folder"],
    ["--min-changed 80", "needs --diff"],
    ["--min-lines 101", "is not a percentage"],
    ["--ignore (", "is not closed"],
    ["--sources nowhere", "there is no directory"],
  ])("refuses `%s`", (line, complaint) => {
    const cwd = project({ "a.patch": PATCH });
    symlinkSync("build/runs/a.profraw", join(cwd, "link"));
    expect(run(cwd, "build", ...line.split(" "))).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(complaint),
    });
  });
});
