#!/bin/sh
# run.sh FULL MINIMAL GAME...: the library with every option off needs no optional library, and gives
# a game the same picture and sound from a pack as the full one does from files.
set -eu
. tests/support/check.sh
full=$1 minimal=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# on BUILD [VARIABLE=VALUE...] COMMAND...: with that build's library, and no saves from an earlier run.
on() {
    library=$1/lib
    shift
    env -i HOME="$(mktemp -d -p "$scratch")" FBKIT_DISPLAY=memory FBKIT_DATE='2030-06-21 06:59:50' \
        LD_LIBRARY_PATH="$library" "$@"
}

# runs_alike LOOSE PACKED LINES [OPTION...]: both print the same, with more than LINES different lines.
runs_alike() {
    loose=$1 packed=$2 lines=$3
    shift 3
    settings="FBKIT_FRAMES=1500 LD_PRELOAD=./spy.so"
    # shellcheck disable=SC2086 # one word a setting
    on "$full" $settings FBKIT_AUDIO=loose.wav "$loose" "$@" >loose.txt
    # shellcheck disable=SC2086
    on "$minimal" $settings FBKIT_AUDIO=packed.wav "$packed" "$@" >packed.txt
    [ "$(sort -u packed.txt | wc -l)" -gt "$lines" ] || fail "$packed shows next to nothing"
    cmp loose.txt packed.txt
    cmp loose.wav packed.wav
}

mkdir files packed
cp -r "$SOURCE"/tests/unit/load/data/* "$SOURCE"/games/examples/data/* files
gzip files/font.psf
"$full/bin/fbkit" pack --decode files packed/game.pack >/dev/null
for program in game calls stored; do
    $CC -I"$SOURCE/include" "$SOURCE/tests/minimal/$program.c" -L"$minimal/lib" -lfbkit -o files/$program
done
$CC -I"$SOURCE/include" -D_GNU_SOURCE -O2 -shared -fPIC "$SOURCE/tests/minimal/spy.c" -o spy.so
cp files/game packed
runs_alike files/game packed/game 20
echo "  PASS    every kind of file loads from a pack"

# As after a second `make install`: the loose files are there too, and newer.
cp -r files packed/data
runs_alike files/game packed/game 20
rm -r packed/data
echo "  PASS    the pack stands in for loose files that need a missing library"

for game; do
    cp "$full/bin/fbkit-$game" packed
    "$full/bin/fbkit" pack --decode "$full/share/fbkit-$game" "packed/fbkit-$game.pack" >/dev/null
    runs_alike "$full/bin/fbkit-$game" "packed/fbkit-$game" 5 --autoplay
    echo "  PASS    $game runs from its pack"
done

# The save is spelt out from docs/saves.md: the game's version 3, and the one byte 41.
mkdir -p old state/stored
cp files/stored old
cp "$SOURCE/tests/unit/load/version-1.pack" old/stored.pack
printf 'fbkit paths 1\npath left hook\n5 -6\n7 8\n' >old/old.paths
python3 -c 'import struct, sys, zlib
rest = struct.pack("<IIB", 3, 1, 41)
sys.stdout.buffer.write(b"fbksave\n" + struct.pack("<II", 1, zlib.crc32(rest)) + rest)' >state/stored/score.save
same "$(on "$minimal" STATE_DIRECTORY="$PWD/state" old/stored)" "5,-6 41"
same "$(on "$full" STATE_DIRECTORY="$PWD/state" old/stored)" "5,-6 42"
echo "  PASS    a pack, paths and a save of version 1 open, and saving works"

for call in 'PNG image balls.png' 'EXPAT map level.tmx' 'CJSON map level.tmj' 'SNDFILE music beep.wav'; do
    # shellcheck disable=SC2086 # an option, then two arguments
    set -- $call
    on "$full" files/calls "$2" "$3"
    refuses "CONFIG_$1" on "$minimal" files/calls "$2" "$3"
done
refuses CONFIG_PNG=n on "$minimal" FBKIT_SHOT=a.png files/calls
printf '1,2\n3\n' >files/bad.txt
refuses "line 2 has 1 values" on "$minimal" files/calls map bad.txt
refuses "cannot find none.png" on "$minimal" files/calls image none.png
echo "  PASS    what was left out fails with its option's name"

exports() {
    nm -D --defined-only "$1/lib/libfbkit.so" | awk '{ print $3 }'
}
same "$(exports "$minimal")" "$(exports "$full")"
same "$(readelf -d "$minimal/lib/libfbkit.so" | sed -n 's/.*NEEDED.*\[lib\([a-z]*\).*/\1/p' | grep -vxE 'c|m|pthread' | sort | xargs)" "asound evdev"
echo "  PASS    the library exports the same calls, and needs only libevdev, alsa-lib and libc"
