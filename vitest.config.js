import { defineConfig } from "vitest/config";

// The tests of each subcommand start Node many times; command.test.ts covers the main ones in the quick run.
const SLOW = ["test/**/*.slow.test.ts", "test/cli/!(command).test.ts"];
const shared = { setupFiles: ["test/support/setup.ts"], testTimeout: 120_000 };

export default defineConfig({
  test: {
    // vitest would leave one core idle, which on two is half the machine.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...shared,
          name: "quick",
          include: ["test/**/*.test.ts"],
          // These need a server, a browser, the network or a shell; each has its own npm script.
          exclude: [...SLOW, "test/cluster/**", "test/browser/**", "test/package/**", "test/docs/**"],
        },
      },
      { test: { ...shared, name: "slow", include: SLOW } },
    ],
  },
});
