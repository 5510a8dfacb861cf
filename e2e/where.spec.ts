import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessible.ts";
import { EMPTY } from "./files.ts";
import { test } from "./viewer-page.ts";

/** Follows a link that opens the form in a new tab. */
async function openForm(from: Page, within = from.getByRole("banner")) {
  const opened = from.context().waitForEvent("page");
  await within.getByRole("link", { name: "Where did my profile go?" }).click();
  const page = await opened;
  await expect(page).toHaveURL(/\/any\/sub-path\/where\.html$/);
  return {
    page,
    field: (name: string) => page.getByRole("textbox", { name, exact: true }),
    flags: page.getByLabel("Compiler flags"),
    outcome: page.getByRole("status"),
    path: page.getByRole("status").getByRole("paragraph"),
    settings: page.getByRole("region", { name: "Which setting decides" }).getByRole("listitem"),
    diagnostics: page.getByRole("article"),
    button: (name: string) => page.getByRole("button", { name }),
  };
}

test("the answer follows each setting as it is typed", async ({ viewer }) => {
  const { page, field, flags, path, settings, diagnostics } = await openForm(viewer.page);
  await expect(path).toHaveText("The path appears here as you type.");
  await flags.pressSequentially("clang -O2");
  await expect(diagnostics).toContainText(["none of these flags"]);
  await flags.pressSequentially(" -fprofile-generate=pgo");
  await expect(path).toHaveText("pgo/default_<sig>_0.profraw");
  await expect(diagnostics).toHaveCount(0);

  await field("Working directory").fill("/srv");
  await field("LLVM_PROFILE_FILE").fill("%b-%p.profraw");
  await field("LLVM_PROFILE_FILE").press("Enter");
  await expect(path).toHaveText("/srv/<binary-id>-<pid>.profraw");
  await expect(settings).toContainText([
    "used LLVM_PROFILE_FILE",
    "ignored -fprofile-generate=pgo",
  ]);
  await expect(page.getByRole("term")).toHaveText(["<binary-id>", "<pid>"]);

  await page.getByLabel("Release").selectOption("19");
  await expect(path).toHaveText("/srv/-<pid>.profraw");
  await expect(diagnostics).toContainText(["it needs the runtime of LLVM 21 or later"]);

  await page.getByLabel("It calls").check();
  await expect(path).toHaveText("/srv/default.profraw");
  await field("Argument of the call").fill("<b>é</b>%p");
  await expect(path).toHaveText("/srv/<b>é</b><pid>");
});

test("a prefix moves a .gcda, and a .profraw only with the patch", async ({ viewer }) => {
  const { page, field, flags, path, diagnostics, button } = await openForm(viewer.page);
  await button("gcov").click();
  await expect(path).toHaveText("/data/coverage/src/main.gcda");
  await field("GCOV_PREFIX_STRIP").fill("1");
  await expect(path).toHaveText("/data/coverage/ci/build/src/main.gcda");

  await page.getByLabel("For a .profraw").check();
  await flags.fill("-fprofile-generate=a/b");
  await expect(path).toHaveText("a/b/default_<sig>_0.profraw");
  await expect(diagnostics).toContainText([
    "LLVM_PROFILE_FILE=/data/coverage/b/default_%m.profraw",
  ]);
  await page.getByLabel("The runtime is patched").check();
  await expect(path).toHaveText("/data/coverage/b/default_<sig>_0.profraw");

  await button("Clear").click();
  await expect(field("GCOV_PREFIX")).toHaveValue("");
});

test("an empty file leads to the form", async ({ viewer }) => {
  await viewer.drop(EMPTY);
  await expect(viewer.diagnostics).toContainText(["proflens where"]);
  const { button, path } = await openForm(viewer.page, viewer.diagnostics);
  await button("Rust coverage").click();
  await expect(path).toHaveText("/home/me/crate/target/coverage/<pid>-<sig>_0.profraw");
});

test("a failed load says so, and keeps what was typed", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("where.html");
  await page.getByLabel("Compiler flags").fill("-profile-generate");
  await expect(page.getByRole("status")).toContainText("could not be loaded");
  await page.unroute("**/*.wasm");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("status")).toContainText("default.profraw");
});

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1400, 400]) {
    test.describe(`${colorScheme}, ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 900 } });

      test("the form is accessible in each state", async ({ viewer }) => {
        const { page, field, path, button, outcome } = await openForm(viewer.page);
        await expect(page.getByRole("option", { name: /^LLVM 22/ })).toBeAttached();
        await expectAccessible(page);

        await button("A rejected pattern").click();
        await expect(path).toHaveText("/srv/app/default.profraw");
        await expectAccessible(page);

        await page.getByLabel("It calls").check();
        await field("Argument of the call").fill(`${"long".repeat(30)}/%h-%4m-%p%c`);
        await expect(outcome).toHaveText("No path");
        await expectAccessible(page);

        await field("Argument of the call").press("Backspace");
        await expect(path).toContainText("<pid mod 4>");
        await expectAccessible(page);
      });
    });
  }
}

test("a diagnostic leads to its page, and Back to the form as it was", async ({ viewer }) => {
  const { page, flags, diagnostics } = await openForm(viewer.page);
  await flags.fill("clang -O2");
  await diagnostics.getByRole("link").first().click();
  await expect(page).toHaveURL(/errors\/[a-z-]+\.html$/);
  await page.setViewportSize({ width: 390, height: 700 });
  await expect(page.getByRole("heading", { level: 1 })).toBeInViewport();
  await page.goBack();
  await expect(flags).toHaveValue("clang -O2");
});
