import { defineConfig } from "vitest/config";

const LARGE = "e2e/cli/large/*.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "large" ? LARGE : "{web,scripts,e2e/cli}/**/*.test.ts"],
    exclude: mode === "large" ? [] : [LARGE],
    // It is there to end a hang. The default of 5 s would also fail a busy machine.
    testTimeout: 120_000,
  },
}));
