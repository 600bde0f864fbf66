#!/bin/sh
# fbkit watch, with a real compiler and a game that reports what happens to it.
. tests/support/check.sh
. tests/support/desktop.sh

export ASAN_OPTIONS=detect_leaks=0 XDG_RUNTIME_DIR="$SCRATCH" PKG_CONFIG_PATH="$BUILD/lib/pkgconfig"
export CC="$CC ${SANITIZE:+-fsanitize=$SANITIZE}" CFLAGS=-O0

new_game() {
    export XDG_DATA_HOME="$PWD/home"
    "$BUILD/bin/fbkit" new game >/dev/null
    cp "$SOURCE/tests/unit/tools/watched_game.c" game/body.h
    save ''
    trap 'kill $game $servers 2>/dev/null || :' EXIT
}

# save TEXT: as a careful editor does it.
save() {
    printf '%s\n#include "body.h"\n' "$1" | sed '1i#define _DEFAULT_SOURCE' >game/main.c.new1
    mv game/main.c.new1 game/main.c
}

watch() {
    mkfifo typed
    : >log
    (cd game && exec "$@" <>../typed >>../log 2>&1) &
    game=$!
}

stop() {
    kill "$game"
    wait "$game"
    game=
}

# sees TEXT [TIMES]
sees() {
    # shellcheck disable=SC2016 # for the inner shell
    await sh -c '[ "$(grep -c -- "$0" log)" -ge "$1" ]' "$1" "${2:-1}"
}

press() {
    echo "$1" >key && mv key press
    await test ! -e press
}

has_caught_up() {
    [ -z "$(find "$SCRATCH"/fbkit-watch-* -name resume.rec)" ]
}

a_replay_leads_back_through_failures_and_leaves_the_saves_alone() {
    new_game
    (cd game && make -s && echo a >../press && FBKIT_FRAMES=9 ./game >/dev/null)
    cp -r home before
    watch "$BUILD/bin/fbkit" watch --replay
    sees 'step 1 and total 1'
    press a
    press b
    sees 'B down'

    save '#error a slip'
    sees 'the old game goes on'
    contains log 'a slip'
    grep -q 'build failed.*main.c:2.*a slip' "$SCRATCH"/fbkit-watch-*/message
    press a
    sees 'count 2 total 3'

    save '#define STEP 10'
    sees 'count 20 total 21'
    sees 'B up'
    same "$(sed -n 's/^count 20 .*,//p' log)" "$(sed -n 's/^count 2 .*,//p' log)"
    [ ! -e "$(echo "$SCRATCH"/fbkit-watch-*)/message" ] || fail "the game still shows the failure"
    press c
    sees 'ended early'
    save '#define fbk_open_sized no_such_call'
    sees 'the build failed$'
    save '#include <stdlib.h>
static void __attribute__((constructor)) fail(void) { exit(3); }'
    sees 'ended with status 3'
    save '#define MENDED'
    sees 'C was survived'
    await has_caught_up
    press a
    sees 'count 3 total 4'

    press q
    sees 'the game ended$'
    echo >typed
    sees 'step 1 and total 4'
    press a
    sees 'count 1 total 5'
    touch game/data/balls.png
    sees 'count 1 total 5' 2
    stop
    diff -r before home
    [ ! -e "$(echo "$SCRATCH"/fbkit-watch-*)" ] || fail "its folder was left"
}

it_sees_what_matters_and_nothing_else() {
    new_game
    mkdir art
    watch "$BUILD/bin/fbkit" watch --build 'make -s && echo built >>../builds && echo same >made.txt' --also ../art \
        --ignore 'notes/' ./game
    sees started
    mkdir -p game/notes game/data/new/deeper
    ln -s .. game/data/new/loop
    touch game/.main.c.swp game/main.c~ game/game-1.png game/game-1.gif game/run.log game/notes/today
    sleep 0.4
    same "$(grep -c changed log)" 0
    for burst in 1 2 3 4 5 6 7 8; do echo "$burst" >game/data/new/deeper/level.txt; done
    sees 'data/new/deeper/level.txt changed'
    sees started 2
    echo sketch >art/hero.txt
    sees started 3
    rm -r game/data/new
    sees started 4
    stop
    same "$(grep -c started log) $(grep -c . builds)" '4 5'
}

a_save_during_a_build_counts_but_a_builds_own_files_start_no_loop() {
    new_game
    watch "$BUILD/bin/fbkit" watch --build 'make -s && date +%N >stamp.txt &&
        if [ -e ../edit ]; then mv ../edit main.c && touch game; fi'
    sees started
    contains log 'stamp.txt changes after every build'
    sed '1i#define STEP 7' game/main.c >edit
    save ''
    sees 'step 7'
    stop
}

it_builds_with_cmake_and_meson() {
    new_game
    rm game/Makefile
    refuses 'no Makefile' "$BUILD/bin/fbkit" watch
    printf 'project(game C)\nfind_package(PkgConfig)\npkg_check_modules(KIT fbkit IMPORTED_TARGET)
add_executable(rocket main.c)\ntarget_link_libraries(rocket PkgConfig::KIT)\n' >game/CMakeLists.txt
    for program in '' out/rocket; do
        watch "$BUILD/bin/fbkit" watch ${program:+"$program"}
        sees 'step 1'
        stop
        rm -f typed game/CMakeLists.txt
        echo "project('game', 'c')
executable('rocket', 'main.c', dependencies: dependency('fbkit'))" >game/meson.build
    done
}

in_a_window_it_keeps_its_place_and_saves_a_gif() {
    new_game
    start_desktop
    watch env FBKIT_DISPLAY=auto make watch
    sees started
    window=$(xdotool search --sync --onlyvisible --name '^game$')
    xdotool windowactivate --sync "$window" windowsize --sync "$window" 400 300 windowmove --sync "$window" 50 60
    place=$(xdotool getactivewindow getwindowgeometry | sed 1d)
    xdotool key a
    sees 'count 1'
    xdotool key a
    sees 'count 2'
    save '#define STEP 10'
    sees 'count 20'
    same "$(sed -n 's/^count 20 .*,//p' log)" "$(sed -n 's/^count 2 .*,//p' log)"
    await has_caught_up
    await xdotool getactivewindow
    same "$(xdotool getactivewindow getwindowgeometry | sed 1d)" "$place"
    xdotool key ctrl+F10 a
    sees 'count 30'
    await grep -qs '^GIF89a' game/game-1.gif
    kill "$game"
    await test ! -e "$(echo "$SCRATCH"/fbkit-watch-*)"
}

run_cases a_replay_leads_back_through_failures_and_leaves_the_saves_alone it_sees_what_matters_and_nothing_else \
    a_save_during_a_build_counts_but_a_builds_own_files_start_no_loop it_builds_with_cmake_and_meson \
    in_a_window_it_keeps_its_place_and_saves_a_gif
