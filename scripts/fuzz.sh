#!/usr/bin/env bash
# Runs each named fuzzer of tests/fuzz/, or all of them, under sanitizers for $1 seconds.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=$1
shift
(($# > 0)) || set -- read_command plan_query read_segment read_push read_request read_graphql

# Each line of a file of seeds is one input, with the escapes of printf.
write_seeds() {
  local number=0 line
  [[ -f $1 ]] || return 0
  while IFS= read -r line; do
    number=$((number + 1))
    printf '%b' "$line" >"$2/seed-$number"
  done <"$1"
}

scripts/packages.sh build lint
cmake --preset fuzz --log-level=WARNING >/dev/null

for name in "$@"; do
  cmake --build build/fuzz --target "fuzz-$name"
  inputs=build/fuzz/inputs/$name
  mkdir -p "$inputs"
  if [[ $name == read_command ]]; then
    grep -hv '^= ' tests/data/commands/*.txt | split --lines=1 --suffix-length=3 - "$inputs/seed-"
  else
    write_seeds "tests/fuzz/seeds/$name.txt" "$inputs"
  fi
  "build/fuzz/bin/fuzz-$name" "$inputs" -max_total_time="$seconds" -max_len=512 -timeout=20 \
    -print_final_stats=1 -artifact_prefix=build/fuzz/
done
