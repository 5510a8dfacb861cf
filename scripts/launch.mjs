// Installs the npm packages if they are missing or stale, then runs scripts/NAME.ts.
// Plain JavaScript, because nothing can run TypeScript before that install.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const stamp = "node_modules/.installed-lock.json";
const lock = readFileSync("package-lock.json", "utf8");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== lock) {
  console.log("==> Installing the npm packages");
  const install = spawnSync("npm ci --include=dev --ignore-scripts", {
    stdio: "inherit",
    shell: true,
  });
  if (install.status !== 0) process.exit(install.status ?? 1);
  writeFileSync(stamp, lock);
}

const { register } = await import("tsx/esm/api");
register();
const { ScriptError } = await import("./setup/process.ts");
const [name] = process.argv.splice(2, 1);
try {
  await import(`./${name}.ts`);
} catch (error) {
  if (!(error instanceof ScriptError)) throw error;
  console.error(`\nerror: ${error.message}`);
  process.exit(1);
}
