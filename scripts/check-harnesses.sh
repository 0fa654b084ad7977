#!/usr/bin/env bash
# Runs examples/harnesses under the real promptfoo, evalite, autoevals, vitest and Azure client. They are a package of
# their own because they are large. It needs the clone built and the model fetched, as `npm test` leaves them.
set -euo pipefail
cd "$(dirname "$0")/.."

(cd examples/harnesses && npm run --silent set-up)
npx --no -- vitest run --config tests/harnesses/vitest.config.ts
