#!/usr/bin/env bash
# Runs a command in a network that has loopback alone, where the system allows that.
set -euo pipefail

isolate=(unshare --net)
as_user=()
if [[ $(id -u) != 0 ]]; then
  isolate+=(--map-current-user --keep-caps)
  as_user=(setpriv --ambient-caps=-all --inh-caps=-all)
fi
if ! ip=$(PATH="$PATH:/usr/sbin" command -v ip) || ! "${isolate[@]}" true 2>/dev/null; then
  exec "$@"
fi
# shellcheck disable=SC2016
exec "${isolate[@]}" sh -c '"$0" link set lo up && exec "$@"' "$ip" "${as_user[@]}" "$@"
