import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/serve-postgres.ts',
    // No test may write to a developer's own database.
    env: { FACTMEND_DATABASE_URL: '' },
    // Most tests run the model on one thread.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
