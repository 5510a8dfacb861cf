// conda-forge and Debian 12 have only lcov 1, which checks little. Debian 13's is all Perl, so it
// runs wherever it is unpacked.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installSystemPackages } from "./browser.ts";
import { cacheFolder } from "./conda.ts";
import { findOnPath, run, ScriptError, succeeds } from "./process.ts";
import { debianMirror } from "./zlib-port.ts";

const DEBIAN_SUITE = "trixie";
const PERL_MODULES = {
  "Capture::Tiny": "libcapture-tiny-perl",
  DateTime: "libdatetime-perl",
  "Date::Parse": "libtimedate-perl",
};
const ADVICE = "install lcov 2, and set PROFLENS_GENHTML to the path of its genhtml";

/** Uses private apt lists, and leaves the machine's own alone. */
function unpackFromDebian(target: string): void {
  const mirror = findOnPath("apt-get") && debianMirror();
  if (!mirror) throw new ScriptError(`this machine has no Debian mirror: ${ADVICE}`);
  const folder = `${target}.partial`;
  rmSync(folder, { recursive: true, force: true });
  for (const part of ["lists/partial", "cache"]) mkdirSync(join(folder, part), { recursive: true });
  writeFileSync(join(folder, "lcov.list"), `deb ${mirror} ${DEBIAN_SUITE} main\n`);
  const options = [
    `Dir::Etc::sourcelist=${folder}/lcov.list`,
    "Dir::Etc::sourceparts=-",
    `Dir::State::lists=${folder}/lists`,
    `Dir::Cache=${folder}/cache`,
  ].flatMap((option) => ["-o", option]);
  run("apt-get", ["-qq", ...options, "update"]);
  run("apt-get", ["-qq", ...options, "download", "lcov"], { cwd: folder });
  const archives = readdirSync(folder).filter((name) => name.endsWith(".deb"));
  run("dpkg-deb", ["--extract", ...archives, "unpacked"], { cwd: folder });
  renameSync(join(folder, "unpacked"), target);
  rmSync(folder, { recursive: true });
}

/** The program, and the first arguments, that run genhtml 2. */
export function ensureGenhtml(): [string, ...string[]] {
  if (process.env.PROFLENS_GENHTML) return [process.env.PROFLENS_GENHTML];
  const folder = join(cacheFolder, `lcov-${DEBIAN_SUITE}`);
  if (!existsSync(folder)) unpackFromDebian(folder);
  const loads = Object.keys(PERL_MODULES).map((name) => `-M${name}`);
  if (!succeeds("perl", [...loads, "-e", ""], { stdio: "ignore" }))
    installSystemPackages(Object.values(PERL_MODULES), `genhtml lacks Perl modules: ${ADVICE}`);
  return ["perl", "-I", join(folder, "usr/lib/lcov"), join(folder, "usr/bin/genhtml")];
}
