# shellcheck shell=sh
# The cases that every game built on games/common runs. Set GAME, and include this after check.sh.

# play [VARIABLE=VALUE...] [-- OPTION]: runs the game, and leaves its state in the file `state`.
# A program with no --quick option sets QUICK to nothing.
play() {
    settings=
    while [ $# -gt 0 ] && [ "$1" != -- ]; do settings="$settings $1" && shift; done
    [ $# -eq 0 ] || shift
    # shellcheck disable=SC2086 # one word a setting
    env HOME="$PWD" $settings "$BUILD/bin/fbkit-$GAME" ${QUICK---quick} --report "$@" >state
}

state() {
    sed -n "s/^$1 //p" state
}

# Replays the recording, which `make recordings` makes. The game's own test goes on to check its state.
replay_to_the_end() {
    cp "$SOURCE/tests/unit/games/recordings/$GAME.rec" game.rec
    play FBKIT_REPLAY=game.rec
    same "$(state finished) $(state won) $(state page)" "1 1 scores"
    same "$(state best)" "AAA $(state score)"
}

the_demo_starts_by_itself() {
    play FBKIT_FRAMES=400
    same "$(state page)" title
    play FBKIT_FRAMES=700
    same "$(state page) $(state demo)" "play 1"
}

# Locked, so that reaching the last frame also shows that there is no way out. LONG_RUN shortens a slow game's.
survives_random_input() {
    frames=${SANITIZE:+${LONG_RUN:-100000}}
    play FBKIT_LOCKED=1 FBKIT_FRAMES="${frames:=5000}" -- --random
    same "$(state frames)" "$frames"
}
