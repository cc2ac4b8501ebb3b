#!/usr/bin/env bash
# flake8 on all Python, and mypy on the plugin, laid out as Agent Zero imports it. Its calls into
# Agent Zero are checked against the tests' stand-in.
set -euo pipefail
cd "$(dirname "$0")/.."

flake8 --max-line-length 100 integrations tests

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cp -R tests/e2e/frontends/agent_zero/standin/. "$root"
mkdir -p "$root/usr/plugins"
cp -R integrations/agent-zero "$root/usr/plugins/github"
cache=$PWD/build/mypy
cd "$root"
mypy --strict --explicit-package-bases --follow-imports silent --cache-dir "$cache" usr/plugins/github
