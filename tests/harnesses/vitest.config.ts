import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['tests/harnesses/*.check.ts'], testTimeout: 240_000 } });
