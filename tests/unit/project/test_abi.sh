#!/bin/sh
# What lets the library grow under programs that are already built, and lets other languages call it.
. tests/support/check.sh

# A new member must not land in bytes that an older program passed as padding, which may hold anything.
no_sized_struct_ends_in_padding() {
    echo '#include <fbkit.h>' | $CC -I"$SOURCE/include" -E -P -x c - >headers
    types=$(tr '\n' ' ' <headers | grep -oE 'fbk_[a-z_]+ \*[a-z_]+, +size_t [a-z_]*size' | cut -d' ' -f1 | sort -u)
    [ "$(echo "$types" | wc -l)" -gt 15 ] || fail "found only: $types"
    for compiler in "$CC" arm-linux-gnueabihf-gcc; do
        command -v "${compiler%% *}" >/dev/null || continue
        echo '#include <fbkit.h>' | $compiler -I"$SOURCE/include" -Wpadded -fsyntax-only -x c - 2>warnings
        sed -n 's/^\([^:]*\):\([0-9]*\):.*to alignment boundary.*/\1 \2/p' warnings | while read -r file line; do
            head -n "$line" "$file" | grep -oE 'struct fbk_[a-z_]+ \{' | tail -n 1 | cut -d' ' -f2
        done | sort -u >padded
        contains padded fbk_touch
        same "$(echo "$types" | comm -12 - padded | xargs)" ""
    done
}

python_makes_a_game_through_ctypes() {
    [ -z "$SANITIZE" ] || skip "Python cannot load a library built with a sanitizer"
    python3 -B "$SOURCE/tests/unit/project/ctypes_game.py" "$BUILD/lib/libfbkit.so"
}

no_call_crashes_on_null() {
    [ -z "$SANITIZE" ] || skip "it is checked with the plain build"
    python3 -B "$SOURCE/tests/unit/project/null_calls.py" "$SOURCE/include" >null_calls.c
    $CC -w -I"$SOURCE/include" null_calls.c -L"$BUILD/lib" -lfbkit -o null_calls
    cp "$SOURCE"/games/examples/data/balls.png .
    LD_LIBRARY_PATH=$BUILD/lib FBKIT_FRAMES=3 ./null_calls
}

run_cases no_sized_struct_ends_in_padding python_makes_a_game_through_ctypes no_call_crashes_on_null
