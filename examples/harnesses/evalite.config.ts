import { defineConfig } from 'evalite/config';
import { createInMemoryStorage } from 'evalite/in-memory-storage';

// The default storage needs better-sqlite3's install script. The first score waits for the model to load.
export default defineConfig({ storage: createInMemoryStorage, testTimeout: 120_000 });
