#!/usr/bin/env bash
# Runs the GNU parallel recipe for real.
set -euo pipefail
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

run_recipe parallel
assert_same_as_one_run
