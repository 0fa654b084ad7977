#!/usr/bin/env bash
# Takes a tarball from `npm pack`. Installs it and a git URL of the last commit, each in an empty project, and repairs
# an answer with each. For the tarball, onnxruntime-node's install script fails as it does with no internet, so npm
# drops that package.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
tarball=$(realpath "${1:?Name the tarball that npm pack made.}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "install check failed: $1" >&2
  exit 1
}

# Takes a name for the project and what to install.
install_into() {
  mkdir "$work/$1"
  cd "$work/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --no-audit --no-fund "$2"
}

try_it() {
  export FACTMEND_HOME="$PWD/home"
  echo 'The Sydney Harbour Bridge opened in 1923.' >answer.txt
  echo 'The Sydney Harbour Bridge opened in 1932.' >source.txt
  npx --no factmend repair answer.txt --source source.txt | cmp - source.txt || fail "the CLI in $PWD"

  cat >use.ts <<'TS'
import { createFactmend, type RepairReport } from 'factmend';
import { createApp } from 'factmend/http';

const factmend = createFactmend({ resultCache: false });
const report: RepairReport = await factmend.repair({
  text: 'The Sydney Harbour Bridge opened in 1923.',
  sources: ['The Sydney Harbour Bridge opened in 1932.'],
});
const health = await createApp(factmend).request('/health');
const page = await createApp(factmend).request('/', { headers: { accept: 'text/html' } });
await factmend.close();
console.log(health.status, page.status, report.repair.text);

// @ts-expect-error: the types are real, not `any`.
export const mistyped = () => factmend.check({ text: 1 });
TS
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 use.ts || fail "the types in $PWD"
  [ "$(node use.js)" = "200 200 $(cat source.txt)" ] || fail "the library in $PWD"
}

# Each export must load with the package's own dependencies. Only the matcher needs its optional peer to load.
import_exports() {
  node --input-type=module - <<'JS' || fail "the exports in $PWD"
import { readFileSync } from 'node:fs';

const { exports } = JSON.parse(readFileSync('node_modules/factmend/package.json', 'utf8'));
for (const path of Object.keys(exports).filter((path) => path !== './vitest')) {
  const name = `factmend${path.slice(1)}`;
  if (!Object.keys(await import(name)).length) throw new Error(`${name} exports nothing`);
}
JS
}

git clone --quiet "$root" "$work/clone"

# Only that install script reads this proxy, and nothing listens on its port.
closed=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => (console.log(s.address().port + ''), s.close()))")
export GLOBAL_AGENT_HTTP_PROXY="http://127.0.0.1:$closed"

install_into tarball "$tarball"
# The script has something to download only on Linux x64.
if [ "$(uname -sm)" = 'Linux x86_64' ] && [ -d node_modules/onnxruntime-node ]; then
  fail 'onnxruntime-node is installed, so the WebAssembly fallback would go untried'
fi
import_exports
try_it

ONNXRUNTIME_NODE_INSTALL=skip install_into git "git+file://$work/clone"
[ -d node_modules/onnxruntime-node ] || fail 'onnxruntime-node is missing, though its download was skipped'
try_it

echo 'The tarball and the git URL both install and work.'
