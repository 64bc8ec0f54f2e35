import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/{unit,reference}/**/*.test.{ts,tsx}'] } },
      {
        extends: true,
        test: { name: 'view', include: ['test/view/**/*.test.ts'], expect: { poll: { timeout: 20_000 } } },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          fileParallelism: false,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
