import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { announce, findOnPath, run, ScriptError } from "./process.ts";

/** Outside the checkout, so that every clone shares one toolchain. */
export const cacheFolder = resolve(
  process.env.PROFLENS_CACHE ??
    join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "proflens"),
);

const NO_INSTALLER = `proflens gets its C++ tools from conda-forge, and found none of micromamba, mamba and conda on the PATH.
Install micromamba, a single file that needs no root, and run this command again:

    "\${SHELL}" <(curl -L micro.mamba.pm/install.sh)      or      brew install micromamba

Other ways: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`;

/** Returns the prefix of an environment with exactly these packages, creating it on first use. */
export function condaEnvironment(name: string, packages: string[]): string {
  const pins = createHash("sha256").update(packages.join(" ")).digest("hex").slice(0, 8);
  const prefix = join(cacheFolder, `${name}-${pins}`);
  const stamp = join(prefix, ".complete");
  if (existsSync(stamp)) return prefix;

  // Their shell hooks define a function and export the program's path, leaving the PATH alone.
  const installer =
    findOnPath("micromamba", "mamba", "conda") ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!installer) throw new ScriptError(NO_INSTALLER);
  announce(`Installing ${packages.join(" ")} into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
  writeFileSync(stamp, "");
  return prefix;
}
