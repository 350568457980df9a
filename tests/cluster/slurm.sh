#!/usr/bin/env bash
# Runs the Slurm recipe for real, as root on Debian: installs Slurm if it is missing, starts a
# cluster of one node on loopback in a scratch folder, and stops it afterwards.
set -euo pipefail
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

if ! command -v slurmctld > /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends slurm-wlm iproute2
fi

daemons=()
stop() {
    ((${#daemons[@]} == 0)) || kill "${daemons[@]}" 2> /dev/null || true
    wait
    rm -rf "$scratch"
}
trap stop EXIT

# Waits up to two minutes for a command to succeed.
await() {
    for _ in {1..240}; do
        "$@" && return
        sleep 0.5
    done
    echo "gave up waiting for: $*" >&2
    tail -n 20 ./*.log >&2
    return 1
}
node_is_idle() { [[ $(sinfo --noheader --format %t 2> /dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

chmod 755 "$scratch"
mkdir state spool
export SLURM_CONF=$scratch/slurm.conf
cat > "$SLURM_CONF" << EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$scratch/munge.socket,cred_expire=5
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=4
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=localhost Default=YES State=UP
EOF

mungekey --create --keyfile "$scratch/munge.key"
munged --foreground --socket "$scratch/munge.socket" --key-file "$scratch/munge.key" \
    --pid-file "$scratch/munged.pid" --seed-file "$scratch/munged.seed" &> munged.log &
daemons+=($!)
await test -S munge.socket
slurmctld -D &> slurmctld.log &
daemons+=($!)
slurmd -D -N localhost &> slurmd.log &
daemons+=($!)
await node_is_idle
listening=$(ss --no-header --listening --tcp --numeric 'sport = :16817 or sport = :16818' | awk '{ print $4 }' | sort | xargs)
if [[ $listening != "127.0.0.1:16817 127.0.0.1:16818" ]]; then
    echo "Slurm must listen on loopback only, not on: $listening" >&2
    exit 1
fi

# Five shards do not fit an array here, and the third is sent the warning of its time limit.
touch outlast
run_recipe slurm
await test -f waiting
scancel --batch --signal USR1 "$(squeue --noheader --name cannonade --format %F | head -n 1)_3"
await queue_is_empty
cat "$out.shards/merge.log"
assert_same_as_one_run
