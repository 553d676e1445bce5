#!/bin/sh
# Freezes a format that is not yet released, from its scripts, and makes the samples in saves/ again.
#
#     sh tests/frozen/refreeze.sh NUMBER
set -eu
cd "$(dirname "$0")/../.."
folder=tests/frozen/format-$1
grep -q "CURRENT: Self = Self::V$1;" src/save/format.rs || { echo "Format $1 is not the one written." >&2; exit 1; }

rm -rf "$folder"/*.ron "$folder"/*.json "$folder"/*.transcript.txt "$folder"/schema.txt "$folder"/commands "$folder"/content
FREEZE=1 cargo test --lib save::tests::schema
cargo build
firebox=${CARGO_TARGET_DIR:-target}/debug/firebox
python3 tests/frozen/freeze.py "$firebox" "$folder"

scratch=$(mktemp -d)
for script in tests/scripts/*.txt; do
    game=$(basename "$script" .txt)
    # A script's first line is a comment that holds the options of `firebox new`.
    sed -n '1s/^#//p' "$script" | xargs "$firebox" new "$scratch/$game.ron" --game "$game" >/dev/null
    "$firebox" run "$scratch/$game.ron" <"$script" >/dev/null
    cp "$scratch/$game.ron" saves/
done
rm -r "$scratch"
