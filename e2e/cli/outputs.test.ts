// What becomes of a file that is already where an output goes.
import { chmodSync, chownSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBothBuilds, folderWith, textRecord } from "./cli.ts";
import { countsIn } from "./merging.ts";

const files = { in: textRecord("f", [7]), out: "old" };
const read = (folder: string, name: string) => readFileSync(join(folder, name), "latin1");
const isRoot = process.getuid?.() === 0;
/** Takes away root's right to pass over permissions and to give files away. */
const AS_USER = isRoot ? "setpriv --bounding-set=-dac_override,-chown,-fowner" : "";

describeBothBuilds("outputs", (cli) => {
  test("a read-only one is refused", () => {
    const cwd = folderWith(files);
    chmodSync(join(cwd, "out"), 0o444);
    expect(cli.run(["merge", "in", "-o", "out"], { cwd })).toMatchObject({
      status: 1,
      stderr: "error: cannot write out: Permission denied\n",
    });
    expect(read(cwd, "out")).toBe("old");
  });

  test("one that is replaced keeps its mode and its owner", () => {
    const cwd = folderWith(files);
    const out = join(cwd, "out");
    if (isRoot) chownSync(out, 1234, 4321);
    chmodSync(out, 0o640);
    const { mode, uid, gid } = statSync(out);
    expect(cli.run(["merge", "--text", "in", "-o", "out"], { cwd }).status).toBe(0);
    expect(statSync(out)).toMatchObject({ mode, uid, gid });
    expect(countsIn(read(cwd, "out"))).toEqual({ f: 7 });
  });

  test("one in a read-only folder is written in place, and only by a merge that succeeds", () => {
    const cwd = folderWith({ in: files.in, bad: "f\n1\n1\nten\n", "d/out": "old".repeat(100) });
    const merge = (inputs: string) =>
      cli.shell(`${AS_USER} "$PROFLENS" merge --text ${inputs} -o d/out`, { cwd }).status;
    const { ino } = statSync(join(cwd, "d/out"));
    chmodSync(join(cwd, "d"), 0o555);
    const afterFailure = [merge("in bad"), read(cwd, "d/out")];
    const afterSuccess = [merge("in"), read(cwd, "d/out")];
    chmodSync(join(cwd, "d"), 0o755);
    expect(afterFailure).toEqual([1, "old".repeat(100)]);
    expect(afterSuccess).toEqual([0, cli.run(["merge", "--text", "in"], { cwd }).stdout]);
    expect(statSync(join(cwd, "d/out")).ino).toBe(ino);
  });

  test.each([
    ["/dev/stderr", 2],
    ["/dev/stdout", 1],
    ["/dev/fd/3", 3],
  ])("%s is appended to", (path, descriptor) => {
    const cwd = folderWith(files);
    const line = `"$PROFLENS" merge in -o merged --report ${path} ${descriptor}>> out`;
    expect(cli.shell(line, { cwd }).status).toBe(0);
    expect(read(cwd, "out")).toMatch(/^old[\s\S]*"schema"/);
    expect(readdirSync(cwd)).toEqual(["in", "merged", "out"]);
  });

  test.each(["show in -o in", "show in -o link", "overlap link out -o ./in"])(
    "%s does not replace a profile with a listing",
    (command) => {
      const cwd = folderWith({ in: files.in, out: files.in });
      expect(cli.shell(`ln -s in link; "$PROFLENS" ${command}`, { cwd }).status).toBe(2);
      expect(read(cwd, "in")).toBe(files.in);
    },
  );
});
