#!/usr/bin/env bash
# recent-git.sh FOLDER: installs current releases of git and gh in FOLDER/bin. The tests hold the
# guard's tables against these as well as against the system's.
set -euo pipefail

if command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$PWD/$1" --channel conda-forge 'git>=2.56' 'gh>=2.102'
else
  echo "micromamba is missing, so the tests use only the system's git and gh." >&2
fi
