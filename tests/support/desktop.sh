# shellcheck shell=sh
# An X server of the test's own. Whatever `game` names is ended with it.

start_x() {
    [ -e "$BUILD/lib/fbkit/window.so" ] || skip "the window module was not built: install libsdl2-dev"
    Xvfb -displayfd 3 -nolisten tcp -noreset -br -screen 0 1024x768x24 -fbdir . 3>number 2>x.log &
    servers=$! game=
    trap 'kill $game $servers 2>/dev/null || :' EXIT
    await grep -q . number
    DISPLAY=:$(cat number)
    export DISPLAY
}

start_desktop() {
    start_x
    openbox --startup "touch '$PWD/managed'" >wm.log 2>&1 &
    servers="$! $servers"
    await test -e managed
}
