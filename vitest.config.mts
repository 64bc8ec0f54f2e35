import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Files share their modules, which are then loaded and compiled once.
    isolate: false,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/{unit,reference}/**/*.test.{ts,tsx}'] } },
      {
        extends: true,
        test: {
          name: 'view',
          include: ['test/view/**/*.test.ts'],
          setupFiles: 'test/view/setup.ts',
          expect: { poll: { timeout: 20_000 } },
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          // A window spends a third of its time waiting.
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
