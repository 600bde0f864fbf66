#!/bin/sh
# The window, on an X server and a Wayland compositor of the test's own, with input from the X server's test extension.
. tests/support/check.sh
. tests/support/desktop.sh

# The graphics drivers keep memory until the process ends.
export ASAN_OPTIONS=detect_leaks=0 FBKIT_DISPLAY=auto XDG_RUNTIME_DIR="$SCRATCH"
unset SSH_CONNECTION

$CC ${SANITIZE:+-fsanitize=$SANITIZE} -I"$SOURCE/include" -o "$SCRATCH/probe" \
    "$SOURCE/tests/unit/display/window_probe.c" -L"$BUILD/lib" -lfbkit -Wl,-rpath,"$BUILD/lib" -ldl

# start [SETTING=VALUE]...
start() {
    env "$@" "$SCRATCH/probe" >log 2>status &
    game=$!
}

ends_well() {
    wait "$game"
    game=
}

# is_showing "WIDTHxHEIGHT SCALE" [BLUE]: sets `left` and `top` too.
is_showing() {
    python3 -B "$SOURCE/tests/unit/display/find_chequer.py" Xvfb_screen0 | tee found
    read -r left top rest <found && [ "$rest" = "$1 ${2:-0704ff}" ]
}

logs() {
    await grep -qx -- "$1" log
}

# Linux's codes: A is 30, Q is 16, Ctrl is 29 and Right is 106.
check_keys_and_mouse() {
    xdotool mousemove $((left + 201)) $((top + 101)) click 3 click 4
    logs 'button 1 up at 100,50'
    logs 'wheel 0,1'
    xdotool keydown Right keydown ctrl keydown a
    logs 'three keys held for 45 frames'
    ! grep 'key.*up' log || fail "a key was released early"
    xdotool keyup a keyup ctrl keyup Right key shift+q
    logs 'key 106 up'
    logs 'text 51'
}

under_x11_keys_text_mouse_and_touch_arrive_and_replay() {
    start_desktop
    start FBKIT_RECORD=run.rec
    await is_showing '640x400 2'
    contains status 'window x11'
    check_keys_and_mouse
    xdotool key F5
    logs 'finger 0 up at 80,100'
    logs 'finger 1 up at 240,50'
    xdotool key Escape alt+F4
    ends_well
    FBKIT_DISPLAY=memory FBKIT_REPLAY=run.rec "$SCRATCH/probe" >replayed 2>/dev/null
    diff log replayed
}

the_desktops_layout_gives_the_text_and_ctrl_c() {
    start_desktop
    setxkbmap us -variant dvorak
    start
    await is_showing '640x400 2'
    xdotool key 40 # the key that is D on a QWERTY keyboard
    logs 'key 32 up'
    logs 'text 65'
    xdotool key ctrl+31
    ends_well
}

it_scales_by_whole_numbers_and_lets_go_of_keys() {
    start_desktop
    start
    await is_showing '640x400 2'
    window=$(xdotool getactivewindow)
    xdotool windowsize "$window" 630 450
    await is_showing '320x200 1'
    xdotool mousemove $((left + 319)) $((top + 7)) click 1
    logs 'button 0 up at 319,7'
    xdotool key alt+Return
    await is_showing '960x600 3'
    same "$left $top" '32 84'
    xdotool key F6
    await is_showing '960x600 6'
    xdotool key alt+Return
    await is_showing '480x300 3'
    ! grep 'key 28' log || fail "the game was given Enter"
    xdotool keydown Right
    logs 'key 106 down'
    xdotool windowminimize "$window"
    logs 'key 106 up'
}

it_poses_as_another_screen() {
    start_desktop
    start FBKIT_DISPLAY=window:480x640x16 FBKIT_ROTATE=90
    await is_showing '400x640 2' 0004ff
    contains status 'window x11 480x640x16'
    xdotool mousemove $((left + 399 - 20)) $((top + 60)) click 1
    logs 'button 0 up at 30,10'
    kill "$game"
    ends_well
    start FBKIT_DISPLAY=window:320x240x8
    await is_showing '640x400 2'
    kill "$game"
    ends_well
    start FBKIT_DISPLAY=window:full
    await is_showing '960x600 3'
}

# Weston's headless back end has no keyboard or mouse, so it runs inside the X server, which has.
under_wayland_it_is_the_same() {
    start_x
    weston --backend=x11-backend.so --use-pixman --no-config --shell=kiosk-shell.so --socket=desk --width=700 \
        --height=500 >weston.log 2>&1 &
    servers="$! $servers"
    await test -S "$XDG_RUNTIME_DIR/desk"
    start DISPLAY= WAYLAND_DISPLAY=desk
    await is_showing '640x400 2'
    contains status 'window wayland'
    check_keys_and_mouse
    xdotool key ctrl+c
    ends_well
}

# shown_on [SETTING=VALUE]...: where a program that starts in a terminal shows itself.
shown_on() {
    env FBKIT_FRAMES=1 TERM=linux "$@" script -qec "'$SCRATCH/probe' 2>status" /dev/null >/dev/null </dev/null
    grep -o '^window\|^terminal' status
}

the_terminal_remains_where_a_window_cannot_be() {
    start_x
    same "$(shown_on)" window
    same "$(shown_on SSH_CONNECTION='a 1 b 2')" terminal
    same "$(shown_on DISPLAY= WAYLAND_DISPLAY=absent)" terminal
    mkdir alone
    cp -P "$BUILD"/lib/libfbkit.so* alone
    [ -e /usr/local/lib/fbkit/window.so ] || same "$(shown_on LD_LIBRARY_PATH="$PWD/alone")" terminal
    refuses 'no desktop answers' env DISPLAY= FBKIT_DISPLAY=window "$SCRATCH/probe"
    refuses window:WxH env FBKIT_DISPLAY=window:big "$SCRATCH/probe"
    ! readelf -d "$BUILD/lib/libfbkit.so" | grep -i 'sdl\|x11\|wayland' || fail "the library needs a windowing system"
}

run_cases under_x11_keys_text_mouse_and_touch_arrive_and_replay the_desktops_layout_gives_the_text_and_ctrl_c \
    it_scales_by_whole_numbers_and_lets_go_of_keys it_poses_as_another_screen under_wayland_it_is_the_same \
    the_terminal_remains_where_a_window_cannot_be
