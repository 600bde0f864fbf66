#!/bin/sh
# For pictures.sh: a new project's window on a desktop. It needs Xvfb, openbox and ImageMagick.
. tests/support/check.sh
. tests/support/desktop.sh
set -e

BUILD=$(dirname "$(command -v fbkit)")/..
picture=$FBKIT_SHOT
unset FBKIT_SHOT FBKIT_FRAMES
cd "$HOME"
fbkit new rocket >/dev/null
make -sC rocket
start_desktop
FBKIT_DISPLAY=window FBKIT_AUDIO=none rocket/rocket &
game=$!
xdotool search --sync --onlyvisible --name '^rocket$' windowsize --sync 640 400 sleep 2.5
convert xwd:Xvfb_screen0 -trim +repage -strip "png:$picture"
kill "$game"
wait "$game"
