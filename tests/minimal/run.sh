#!/bin/sh
# run.sh FULL MINIMAL: the library with every option off needs no optional library, and gives a game the same picture and sound from a
# pack as the full one does from files.
set -eu
. tests/support/check.sh
full=$1 minimal=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir files packed
cp -r "$SOURCE"/tests/unit/load/data/* "$SOURCE"/games/examples/data/* files
gzip files/font.psf
"$full/bin/fbkit" pack files packed/game.pack
$CC -I"$SOURCE/include" "$SOURCE/tests/minimal/game.c" -L"$minimal/lib" -lfbkit -o files/game
cp files/game packed

export FBKIT_DISPLAY=memory
refuses CONFIG_ env LD_LIBRARY_PATH="$minimal/lib" files/game
LD_LIBRARY_PATH=$full/lib FBKIT_AUDIO=files.wav files/game >files.txt
LD_LIBRARY_PATH=$minimal/lib FBKIT_AUDIO=packed.wav packed/game >packed.txt
[ "$(sort -u packed.txt | wc -l)" -gt 20 ] || fail "the frame is nearly blank"
cmp files.txt packed.txt
cmp files.wav packed.wav

same "$(readelf -d "$minimal/lib/libfbkit.so" | sed -n 's/.*NEEDED.*\[lib\([a-z]*\).*/\1/p' | grep -vxE 'c|m|pthread' | sort | xargs)" "asound evdev"
strip -o stripped.so "$minimal/lib/libfbkit.so"
size=$(wc -c <stripped.so)
echo "  PASS    a game from a pack, on a stripped library of $size bytes"
