import { defineConfig } from 'vitest/config';

/**
 * These tests replace no module, timer or variable, so their files can share a process. It then loads the code, reads
 * the tagger and compiles the patterns once, which otherwise takes a second for each file.
 */
const SHARED = [
  'tests/agents',
  'tests/tools/{argumentation,chat,documents,extraction,fact-checks,graph,judging,learning,llm,manipulation}',
  'tests/tools/{mending,moments,news-risk,ontology,quantities,text}',
  'tests/tools/evidence/{corpus,passages,subjects}',
].map((folders) => `${folders}/**/*.test.ts`);

const common = {
  // No test may write to a developer's own database.
  env: { FACTMEND_DATABASE_URL: '' },
  testTimeout: 120_000,
  hookTimeout: 600_000,
};

export default defineConfig({
  test: {
    globalSetup: 'tests/support/serve-postgres.ts',
    // Most tests run the model on one thread.
    maxWorkers: '100%',
    projects: [
      { test: { ...common, name: 'apart', include: ['tests/**/*.test.ts'], exclude: SHARED } },
      { test: { ...common, name: 'shared', include: SHARED, isolate: false } },
    ],
  },
});
