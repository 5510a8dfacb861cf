import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["{web,scripts,cli-tests}/**/*.test.ts"] } });
