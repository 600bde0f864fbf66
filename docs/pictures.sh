#!/bin/sh
# Remakes each picture that the docs show, by running the example or game of that name in memory.
# A line `<!-- picture NAME: COMMAND -->` gives a picture its own settings and command.
# Usage: pictures.sh BUILD [WORD]
set -eu

HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME
export HOME PATH="$1/bin/examples:$1/bin:$PATH" FBKIT_DISPLAY=memory FBKIT_FRAMES=120

mkdir -p docs/pictures
grep -oh 'pictures/[-_a-z0-9]*\.png' README.md docs/*.md | sort -u | grep "${2:-.}" | while read -r picture; do
    name=$(basename "$picture" .png)
    command=$(sed -n "s/^<!-- picture $name: \(.*\) -->\$/\1/p" README.md docs/*.md | head -n 1)
    echo "  SHOT    docs/$picture"
    FBKIT_SHOT=$PWD/docs/$picture sh -c "${command:-$name}" </dev/null
done
