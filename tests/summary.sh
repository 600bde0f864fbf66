#!/bin/sh
# Prints the logs of the tests that failed, the skipped cases and the totals.
passed=0 failed=0 skipped=0
for log; do
    passed=$((passed + $(grep -c '^\[       OK \]' "$log")))
    skips=$(grep '^\[  SKIPPED \] [^0-9]' "$log" | sort -u)
    if [ -n "$skips" ]; then
        skipped=$((skipped + $(echo "$skips" | wc -l)))
        grep '^skipped: ' "$log"
    fi
    if grep -q '^\[  BROKEN  \]' "$log"; then
        failed=$((failed + 1))
        echo "---- $log"
        grep -v '^\[ RUN      \]\|^\[       OK \]' "$log" | tail -n 60
    fi
done
echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
