import { defineConfig, type UserConfig } from 'tsdown';
import { licencesOf } from './scripts/licences.ts';
import { pageBuild } from './scripts/page-build.ts';

const library: UserConfig = {
  entry: {
    index: 'src/index.ts',
    http: 'src/http/create-app.ts',
    autoevals: 'src/scorers/autoevals.ts',
    evalite: 'src/scorers/evalite.ts',
    promptfoo: 'src/scorers/promptfoo.ts',
    vitest: 'src/scorers/vitest.ts',
    langchain: 'src/integrations/langchain.ts',
    'ai-sdk': 'src/integrations/ai-sdk.ts',
    cli: 'src/cli/main.ts',
    front: 'src/server/front-main.ts',
    'job-process': 'src/jobs/process-main.ts',
    'inference-process': 'tools/inference/process-main.ts',
    'inference-lane': 'tools/inference/lane-main.ts',
    'parser-process': 'tools/documents/parser-main.ts',
  },
  platform: 'node',
  target: 'node20.19',
  fixedExtension: false,
  dts: true,
  // A running server or batch may still need a chunk of the build before. `prepare` clears them for a package.
  clean: false,
  logLevel: 'warn',
  checks: { pluginTimings: false },
  // Node takes half a second to find and compile the 550 files of the packages that every check needs. So those are
  // dev dependencies, which are bundled, from their ES modules where they have both kinds.
  deps: {
    onlyBundle: false,
    // It stays a dependency too, because our declarations name its types.
    alwaysBundle: (id, importer) => id === 'zod' && !importer?.endsWith('.d.ts'),
  },
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  plugins: [
    {
      name: 'licences',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: licencesOf([...this.getModuleIds()]) });
      },
    },
    {
      // Node needs this option to import JSON, but rolldown leaves an import() that has it pointing at the source.
      name: 'bundle-lazy-json',
      transform: (code) => code.replaceAll(".json', { with: { type: 'json' } })", ".json')"),
    },
  ],
};

export default defineConfig([library, pageBuild]);
