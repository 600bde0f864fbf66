#!/bin/sh
# Runs one fuzz target: run.sh PROGRAM BUILD SECONDS [SAMPLES]. fuzz.mk describes the targets.
set -eu
program=$1 build=$2 seconds=$3 samples=${4:-}
source=tests/fuzz/$(basename "$program")
name=${program##*/fuzz_}
corpus=$build/corpus/$name

listed() {
    sed -n "s/^[ /*]*$1: \([^*]*\).*/\1/p" "$source.c"
}

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
mkdir -p "$corpus" "$SCRATCH/seeds"
for test in $(listed Seeds); do
    SCRATCH=$SCRATCH/seeds SAMPLES='' find "$build/tests/unit" -type f -name "$test" -exec {} \; >/dev/null 2>&1
done

set -- "$corpus" "$SCRATCH/seeds"
for folder in $(listed Samples); do
    if [ -n "$samples" ]; then set -- "$@" "$samples/$folder"; fi
done
if [ -f "$source.dict" ]; then set -- "-dict=$source.dict" "$@"; fi

log=$corpus.log
if SCRATCH=$SCRATCH "$program" -max_total_time="$seconds" -max_len=70000 -timeout=20 -artifact_prefix="$corpus-" "$@" \
    >"$log" 2>&1; then
    echo "  FUZZ    $name: $(tail -n 1 "$log")"
else
    tail -n 60 "$log"
    exit 1
fi
