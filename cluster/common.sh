# shellcheck shell=bash
# shellcheck disable=SC2034 # The recipes use these variables.
# Reads the arguments that both recipes take: SHARDS OUT COMMAND...

refuse() {
    printf '%s\nusage: %s SHARDS OUT COMMAND...\n' "$1" "$0" >&2
    exit 2
}

(($# >= 3)) || refuse "too few arguments"
[[ $1 =~ ^([1-9][0-9]{0,4}|100000)$ ]] || refuse "SHARDS must be a whole number from 1 to 100000, not '$1'"
shards=$1 out=${2%/}
shift 2
program=${CANNONADE:-cannonade}
job=("$program" "$@")

# Whether the job has one of these flags.
has_flag() {
    local flag word
    for flag; do
        for word in "${job[@]:1}"; do
            [[ $word == "$flag" || $word == "$flag"=* ]] && return 0
        done
    done
    return 1
}

for flag in --shard --out; do
    ! has_flag "$flag" || refuse "leave $flag out of COMMAND: this script sets it"
done
! has_flag --force || refuse "--force would restart a shard at each try: remove '$out.shards' instead"
has_flag --resume || job+=(--resume)

mkdir -p -- "$out.shards"
