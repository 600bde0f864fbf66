#!/bin/sh
# Runs one test in an empty home and scratch folder, and keeps its output for summary.sh.
# Usage: run-one.sh LOG COMMAND...
log=$1
shift

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
for name in $(env | sed -n 's/^\(FBKIT_[A-Z_]*\|XDG_[A-Z_]*\|SDL_[A-Z_]*\)=.*/\1/p'); do unset "$name"; done
unset DISPLAY WAYLAND_DISPLAY TMUX MAKEFLAGS MAKELEVEL
# The memory display opens no device, so a test run never takes over the developer's screen.
export SCRATCH HOME="$SCRATCH" FBKIT_DISPLAY=memory

if timeout 300 "$@" >"$log" 2>&1 </dev/null; then
    echo "  PASS    ${log%.log}"
else
    echo "[  BROKEN  ] exit status $?" >>"$log"
    echo "  FAIL    ${log%.log}"
fi
