# shellcheck shell=bash
# What the tests of both recipes share. CANNONADE names the program to test.

repository=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
program=$(realpath "${CANNONADE:-$repository/target/debug/cannonade}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

job=(mech "Hunchback HBK-4G" "Jenner JR7-D" "Panther PNT-9R" --games 101 --per-game)
out="my results/big {run}"

# Stands in for the program, and dies like a lost node the first time that it plays shard 2.
# If there is a file `outlast`, it also stalls once on shard 3.
cat > flaky << EOF
#!/usr/bin/env bash
if [[ \$* == *"--shard 2/"* ]] && mkdir "$scratch/failed" 2> /dev/null; then kill -9 \$\$; fi
if [[ \$* == *"--shard 3/"* ]] && rm "$scratch/outlast" 2> /dev/null; then
    touch "$scratch/waiting"
    exec sleep 600
fi
exec "$program" "\$@"
EOF
chmod +x flaky

# Plays the job as five shards with the recipe of this name, and any further flags.
run_recipe() {
    CANNONADE=$scratch/flaky "$repository/cluster/$1.sh" 5 "$out" "${job[@]}" "${@:2}"
}

assert_same_as_one_run() {
    test -d failed
    "$program" "${job[@]}" --out single --quiet > /dev/null
    diff --recursive --exclude run.json --exclude report.html single "$out"
    echo "Five shards, one of them retried, gave the CSV bytes of one run."
}
