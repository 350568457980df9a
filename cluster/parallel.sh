#!/usr/bin/env bash
# Plays a run as shards under GNU parallel, then merges them.
#
#   cluster/parallel.sh SHARDS OUT COMMAND...
#   cluster/parallel.sh 16 results/big run scenario.toml --games 1e9
#
# The shards go to OUT.shards/, and the merged results to OUT. A failed shard is tried three times,
# and running the same command again goes on from what was saved. Each shard gets one thread,
# unless COMMAND has --threads.
#
# CANNONADE names the program. For other machines, which must have it and share this folder, set
# PARALLEL="--sshloginfile hosts.txt --workdir $PWD".
set -euo pipefail
# shellcheck source=cluster/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

has_flag --threads || job+=(--threads 1)
has_flag --quiet -q || job+=(--quiet)

# Each line is a whole command, quoted here, so that parallel reads nothing into the user's words.
for ((shard = 1; shard <= shards; shard++)); do
    printf '%q ' "${job[@]}" --shard "$shard/$shards" --out "$out.shards/$shard"
    echo '> /dev/null'
done | PARALLEL_SHELL=bash parallel --retries 3 --joblog "$out.shards/jobs.log"

"$program" merge "$out.shards"/*/ --out "$out"
