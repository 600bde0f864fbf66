#!/bin/sh
# make run: starts the launcher. Where there is nowhere to show it, plays a game's demo in memory instead.
# Usage: run.sh BUILD
set -eu

if "$1/bin/fbkit" doctor --has-display; then exec "$1/bin/fbkit"; fi
echo "There is neither a screen nor a terminal here, so the demo of fbkit-shooter plays in memory."
FBKIT_DISPLAY=memory FBKIT_FRAMES=1500 FBKIT_SHOT=$1/demo.png "$1/bin/fbkit-shooter"
echo "Its last frame is in $1/demo.png"
