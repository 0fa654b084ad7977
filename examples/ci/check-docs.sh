#!/bin/sh
# Exits with 1, because docs/returns.md contradicts the policy. Once factmend is installed, write `npx factmend`.
cd "$(dirname "$0")"
node ../../dist/cli.js check docs --source policy.txt --format sarif --out "${1:-../../.cache/factmend.sarif}"
