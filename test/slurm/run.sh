#!/bin/sh
# The test cluster has no authentication, so it lives in a network namespace of its own, which nothing else can reach.
set -eu
command -v slurmctld >/dev/null || { echo 'Install slurmctld, slurmd, slurm-client and iproute2 first.' >&2; exit 1; }
[ "$(id -u)" = 0 ] || { echo 'Run this as root: it creates a network namespace and starts slurmd.' >&2; exit 1; }
# Slurm resolves no name unless some address other than 127.0.0.1 is configured.
exec unshare --net --uts sh -euc '
  hostname localhost
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo
  exec npx vitest run --config test/slurm/vitest.config.js "$@"' sh "$@"
