import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Case, inScratchFolder } from "../conformance/suite.ts";
import type { Compiler } from "./compiler.ts";

/** A folder in which a case writes, builds and runs programs in C. */
export class Project {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  path = (name: string) => join(this.folder, name);

  /** Compiles `name`.c, with this text, to `name`. */
  async build(compiler: Compiler, name: string, source: string, flags: string[]): Promise<void> {
    await writeFile(this.path(`${name}.c`), source);
    await compiler.tool("clang", [this.path(`${name}.c`), ...flags, "-o", this.path(name)]);
  }

  /** `pattern` is the value of LLVM_PROFILE_FILE, within the folder. */
  async run(name: string, pattern: string): Promise<void> {
    const env = { LLVM_PROFILE_FILE: this.path(pattern) };
    await promisify(execFile)(this.path(name), [], { env });
  }

  /** The IR that the compiler makes of `name`.c, and its warnings. */
  async compile(compiler: Compiler, name: string, flags: string[]) {
    const args = [this.path(`${name}.c`), ...flags, "-S", "-emit-llvm", "-o", "-"];
    const { stdout, stderr } = await compiler.tool("clang", args);
    return { code: stdout.toString(), warnings: stderr };
  }
}

export const projectCase = (name: string, check: (project: Project) => Promise<void>): Case => ({
  name,
  check: () => inScratchFolder((folder) => check(new Project(folder))),
});
