import { ensureChromium } from "./setup/browser.ts";
import { compile } from "./setup/cmake.ts";
import { run } from "./setup/process.ts";
import { buildEverything } from "./setup/products.ts";

await buildEverything();
run(`${compile("sanitized", "proflens_tests")}/proflens_tests`, ["--gtest_brief=1"]);
run("vitest", ["run"]);
ensureChromium();
run("playwright", ["test", "--project=chromium"]);
