import { defineConfig } from 'vitest/config';

// The first check waits for the model to load.
export default defineConfig({ test: { testTimeout: 120_000 } });
