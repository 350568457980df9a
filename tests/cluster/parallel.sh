#!/usr/bin/env bash
# Runs the GNU parallel recipe for real.
set -euo pipefail
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

run_recipe parallel
assert_same_as_one_run

# Again after success, and with flags that the recipe would otherwise add itself.
rm -r single
run_recipe parallel --threads 2 --quiet
assert_same_as_one_run
