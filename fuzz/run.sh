#!/usr/bin/env bash
# Fuzzes each parser in turn, on stable Rust. It needs `cargo install cargo-fuzz`.
#
#   fuzz/run.sh [SECONDS [MEGAMEK_FOLDER]]
#
# The project's own files seed the corpus, and so do the MegaMek files of a folder if one is given.
# An input that breaks a parser is kept under fuzz/artifacts/.
set -euo pipefail
seconds=${1:-20}
megamek=${2:+$(realpath "$2")}
cd "$(dirname "$0")/.."

options=(--sanitizer none --debug-assertions --codegen-units 16)
cargo fuzz build "${options[@]}"
cargo build
program=${CARGO_TARGET_DIR:-target}/debug/cannonade
targets=$(cargo fuzz list)
for target in $targets; do mkdir -p "fuzz/corpus/$target"; done

cp scenarios/*.toml fuzz/corpus/scenario
cp scenarios/designs/*.toml src/mech/design/built_in/*.toml fuzz/corpus/design
"$program" layouts --count 2 > fuzz/corpus/layouts/ships
printf '%s\n' 'ready place shoot' 'cruiser b2 down' 'A1-D1 J10' 'move b2 e5 up' 'remove cruiser' > fuzz/corpus/answers/orders
for rules in 'touching=false' 'touching=true sunk=length' 'touching=true salvo=2'; do
    printf '%s\n' "game width=6 height=5 fleet=3,2,2,1 $rules" 'hit B2' 'miss A2' 'sunk C2 2 B2-C2' 'hit E4' 'sunk A5 1' \
        > "fuzz/corpus/position/${rules//[^[:alnum:]]/-}"
done
for value in 1.5M 3/4 s00c0ffee12345678 x=0..1/0.25 A1-D1 sailor@1:focus=0.4 veteran:heat_limit=8 file:path=a; do
    echo -n "$value" > "fuzz/corpus/value/${value//[^[:alnum:]]/-}"
done
for example in naval-duel mech-duel; do
    "$program" run "$example" --games 1 --out fuzz/target/seed --force --quiet > /dev/null
    cp fuzz/target/seed/run.json "fuzz/corpus/stored_run/$example"
done
for kind in mtf blk board mul mms; do
    find tests/fixtures ${megamek:+"$megamek"} -iname "*.$kind" -size -24k -exec cp --force {} "fuzz/corpus/$kind" \;
done

status=0
for target in $targets; do
    cargo fuzz run "${options[@]}" "$target" -- -max_total_time="$seconds" -timeout=10 -verbosity=0 -print_final_stats=1 || status=1
done
exit "$status"
