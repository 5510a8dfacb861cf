// What follows from the core's declarations: TypeScript's types, the published JSON Schema, and the
// content of the site's reference pages.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { compile } from "json-schema-to-typescript";
import type { MainModule } from "#core";

export const SCHEMA = "build/wasm/schema.json";

async function loadCore(): Promise<MainModule> {
  const script = pathToFileURL("build/wasm/core.js");
  // Node keeps a module by its address, and the development server outlives a build.
  const { default: createCore } = await import(`${script}?${statSync(script).mtimeMs}`);
  return createCore({ wasmBinary: readFileSync("build/wasm/core.wasm") });
}

export async function generateBoundary(): Promise<void> {
  const core = await loadCore();
  const printed = execFileSync(process.execPath, ["build/wasm/schemas.cjs"], { encoding: "utf8" });
  const { documents, queries } = JSON.parse(printed);
  writeFileSync(SCHEMA, `${JSON.stringify(documents, null, 2)}\n`);

  const chunks: Buffer[] = [];
  core.ask("reference", "{}", (chunk) => chunks.push(Buffer.from(chunk)), 1 << 20);
  writeFileSync("build/wasm/reference.json", Buffer.concat(chunks));

  for (const name of ["Count", "Hash"]) queries.$defs[name] = { tsType: "bigint" };
  const types = await compile(queries, "Queries", {
    additionalProperties: false,
    unreachableDefinitions: true,
    bannerComment: "// Generated from the declarations in cpp/. Change those, and build again.",
  });
  writeFileSync("web/engine/boundary.ts", types);
}
