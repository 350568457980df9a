#!/usr/bin/env bash
# Submits a run to Slurm as an array of shards, and a merge that waits for them all.
#
#   cluster/slurm.sh SHARDS OUT COMMAND...
#   cluster/slurm.sh 100 results/big run scenario.toml --games 1e10
#
# The shards and the logs go to OUT.shards/, and the merged results to OUT. A failed shard is tried
# three times. One that nears its time limit saves its state and is queued again, and goes on from
# there; so does submitting the same command again. With more shards than an array may have, each
# task plays several in turn. It prints the merge's job number.
#
# CANNONADE names the program; the nodes must have it and share this folder. Give sbatch its
# options as it reads them from the environment: SBATCH_PARTITION, SBATCH_TIMELIMIT and so on.
# CPUS is the number of cores for each shard.
set -euo pipefail
# shellcheck source=cluster/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

has_flag --threads || job+=(--threads "${CPUS:-1}")
logs=${out//%/%%}.shards

# MaxArraySize is one more than the highest task number; 1001 is Slurm's default.
limit=$(scontrol show config 2> /dev/null | awk '$1 == "MaxArraySize" { print $3 }') || true
tasks=$((${limit:-1001} - 1))
((tasks >= 1)) || refuse "this cluster allows no job arrays"
((tasks <= shards)) || tasks=$shards

array=$(sbatch --parsable --job-name cannonade --array "1-$tasks" --cpus-per-task "${CPUS:-1}" \
    --requeue --signal B:USR1@30 --open-mode append --output "$logs/%a.log" \
    /dev/stdin "$shards" "$tasks" "$out" "${job[@]}" << 'TASK'
#!/usr/bin/env bash
shards=$1 tasks=$2 out=$3 failure=0
shift 3

# Slurm sends USR1 shortly before the time limit, and does not requeue a job that reaches it.
requeue() {
    kill -s TERM "$!"
    wait
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    exit 130
}
trap requeue USR1

for ((shard = SLURM_ARRAY_TASK_ID; shard <= shards; shard += tasks)); do
    for _ in 1 2 3; do
        # In the background, because bash runs a trap only while it waits.
        "$@" --shard "$shard/$shards" --out "$out.shards/$shard" &
        wait "$!"
        status=$?
        # Done, bad input, or told to stop: another try would not help.
        case $status in 0 | 2) break ;; 130) exit 130 ;; esac
    done
    ((status == 0)) || failure=$status
done
exit "$failure"
TASK
)

# It runs however the shards end, so that its log names those that are missing.
sbatch --parsable --job-name cannonade-merge --dependency "afterany:${array%%;*}" \
    --output "$logs/merge.log" /dev/stdin "$out" "$program" << 'MERGE'
#!/usr/bin/env bash
exec "$2" merge "$1.shards"/*/ --out "$1"
MERGE
