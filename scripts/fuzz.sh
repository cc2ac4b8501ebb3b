#!/usr/bin/env bash
# Fuzzes the shell guard's reader under sanitizers for $1 seconds, starting from the tests' commands.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/packages.sh build lint
cmake --preset fuzz --log-level=WARNING >/dev/null
cmake --build build/fuzz --target fuzz-read-command

inputs=build/fuzz/inputs
mkdir -p $inputs
grep -hv '^= ' tests/data/commands/*.txt | split --lines=1 --suffix-length=3 - $inputs/seed-
build/fuzz/bin/fuzz-read-command $inputs -max_total_time="$1" -max_len=512 -timeout=20 \
  -artifact_prefix=build/fuzz/
