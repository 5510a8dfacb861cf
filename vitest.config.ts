import { defineConfig } from "vitest/config";

export default defineConfig({
  // The timeout is there to end a hang. The default of 5 s would also fail a busy machine.
  test: { include: ["{web,scripts,cli-tests}/**/*.test.ts"], testTimeout: 60_000 },
});
