#!/usr/bin/env bash
# Submits a run to Slurm as an array of shards, and a merge that waits for them all.
#
#   cluster/slurm.sh SHARDS OUT COMMAND...
#   cluster/slurm.sh 100 results/big run scenario.toml --games 1e10
#
# The shards and the logs go to OUT.shards/, and the merged results to OUT. A failed shard is tried
# three times, and one that Slurm requeues goes on from what it saved. So does submitting the same
# command again. It prints the merge's job number.
#
# CANNONADE names the program; the nodes must have it and share this folder. Give sbatch its
# options as it reads them from the environment: SBATCH_PARTITION, SBATCH_TIMELIMIT and so on.
# CPUS is the number of cores for each shard.
set -euo pipefail

if (($# < 3)); then
    echo "usage: $0 SHARDS OUT COMMAND..." >&2
    exit 2
fi
shards=$1 out=${2%/}
shift 2
program=${CANNONADE:-cannonade}

mkdir -p -- "$out.shards"
logs=${out//%/%%}.shards

array=$(sbatch --parsable --job-name cannonade --array "1-$shards" --cpus-per-task "${CPUS:-1}" \
    --requeue --open-mode append --output "$logs/%a.log" /dev/stdin "$shards" "$out" "$program" "$@" << 'SHARD'
#!/usr/bin/env bash
shards=$1 out=$2 shard=$SLURM_ARRAY_TASK_ID
shift 2
for _ in 1 2 3; do
    "$@" --shard "$shard/$shards" --out "$out.shards/$shard" --resume --threads "$SLURM_CPUS_PER_TASK"
    status=$?
    # Done, bad input, or told to stop: another try would not help.
    case $status in 0 | 2 | 130) break ;; esac
done
exit "$status"
SHARD
)

# It runs however the shards end, so that its log names those that are missing.
sbatch --parsable --job-name cannonade-merge --dependency "afterany:${array%%;*}" \
    --output "$logs/merge.log" /dev/stdin "$out" "$program" << 'MERGE'
#!/usr/bin/env bash
exec "$2" merge "$1.shards"/*/ --out "$1"
MERGE
