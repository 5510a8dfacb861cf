import type { Question } from "./locator.ts";

export const BLANK = {
  output: "profraw" as "profraw" | "gcda",
  flags: "",
  gcda: "",
  gcovCompiler: "",
  llvm: "",
  relocatingRuntime: false,
  setsFilename: false,
  filename: "",
  cwd: "",
  LLVM_PROFILE_FILE: "",
  TMPDIR: "",
  GCOV_PREFIX: "",
  GCOV_PREFIX_STRIP: "",
};

export type Fields = typeof BLANK;

export const EXAMPLES: Record<string, Partial<Fields>> = {
  "clang PGO": { flags: "clang++ -O2 -fprofile-generate=pgo main.cpp -o app", cwd: "/srv/app" },
  "Rust coverage": {
    flags: 'RUSTFLAGS="-C instrument-coverage" cargo test',
    cwd: "/home/me/crate",
    LLVM_PROFILE_FILE: "target/coverage/%p-%m.profraw",
  },
  "A rejected pattern": {
    flags: "-fprofile-instr-generate=out/app.profraw -fcoverage-mapping",
    cwd: "/srv/app",
    LLVM_PROFILE_FILE: "%t/app-%p.profraw",
  },
  gcov: {
    output: "gcda",
    gcda: "/home/ci/build/src/main.gcda",
    GCOV_PREFIX: "/data/coverage",
    GCOV_PREFIX_STRIP: "3",
  },
};

/** From the fields in view only; undefined while the one that is needed is blank. */
export function questionOf(fields: Fields): Question | undefined {
  const { flags, gcda, llvm, cwd, relocatingRuntime } = fields;
  const environment = (...names: (keyof Fields)[]) =>
    Object.fromEntries(
      names.filter((name) => fields[name]).map((name) => [name, String(fields[name])]),
    );
  const prefix = environment("GCOV_PREFIX", "GCOV_PREFIX_STRIP");
  if (fields.output === "gcda")
    return gcda ? { gcda, flags: fields.gcovCompiler, cwd, env: prefix } : undefined;
  if (!flags.trim()) return undefined;
  const env = { ...prefix, ...environment("LLVM_PROFILE_FILE", "TMPDIR") };
  const call = fields.setsFilename ? { setFilename: fields.filename } : {};
  return { flags, llvm, cwd, relocatingRuntime, env, ...call };
}
