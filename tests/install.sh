#!/usr/bin/env bash
# Installs the committed tree in both ways that users can, from a packaged crate and from a git URL,
# and runs the main job with each program outside the checkout. It makes two release builds, which
# share their dependencies through one target folder.
set -euo pipefail
repository=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$repository/target}
cd "$scratch"

cargo package --locked --no-verify --manifest-path "$repository/Cargo.toml" --target-dir packaged
tar --extract --file packaged/package/cannonade-*.crate
cargo install --locked --root from-package --path cannonade-*/
rm -r cannonade-*/ packaged
cargo install --locked --root from-git --git "file://$repository" \
    --rev "$(git -C "$repository" rev-parse HEAD)" cannonade

for root in from-package from-git; do
    program=$root/bin/cannonade
    "$program" naval --games 1M --out "$root/naval"
    "$program" mech "Hunchback HBK-4G" "Marauder MAD-3R" --map woods --games 1000 --out "$root/mech"
    "$program" replay "$root/mech" --game 0 > /dev/null
    examples=$("$program" list scenarios | awk 'NR > 1 { print $1 }')
    for example in $examples; do
        bot=()
        [[ $example == naval-bot ]] && bot=(--bot "mine=python3 '$repository/examples/bot.py'")
        "$program" run "$example" "${bot[@]}" --games 20 --out "$root/$example" --quiet > /dev/null
    done
done
diff --recursive --exclude bin --exclude '.crates*' --exclude run.json --exclude report.html from-package from-git
echo "Both installed programs run every example, with the same results."
