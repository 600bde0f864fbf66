#!/bin/sh
# The fbkit command itself, and the subcommands that have no test of their own.
. tests/support/check.sh
PATH=$BUILD/bin:$PATH

every_command_has_help() {
    fbkit --help | sed -n 's/^  \([a-z]*\) .*/\1/p' >names
    contains names doctor
    while read -r name; do
        fbkit "$name" --help >help
        contains help "Usage: fbkit $name"
    done <names
    refuses "there is no command 'do?ctor'" fbkit "$(printf 'do\033ctor')"
    refuses "from 1 to 63" fbkit reset 64
}

bench_times_each_kind_of_frame() {
    FBKIT_DISPLAY=memory:128x80x16 fbkit bench 64x40 >report
    contains report '64x40 on memory (memory): 128x80, 16 bits, 3 pages'
    same "$(grep -cE '^  .* [0-9]+\.[0-9]+$' report)" 11
    refuses 'like 640x360' fbkit bench large
}

a_new_game_builds_runs_and_joins_the_launcher() {
    [ -z "$SANITIZE" ] || skip "a user's game links the plain build"
    fbkit new my-game/
    make -s -C my-game CFLAGS='-Wall -Wextra -Werror' launcher
    (cd / && FBKIT_FRAMES=600 "$HOME/.local/share/fbkit/games/my-game")
    contains my-game/launcher.png PNG
    echo mine >my-game/main.c
    refuses 'already has files' fbkit new my-game
    same "$(cat my-game/main.c)" mine
    # shellcheck disable=SC2016 # as typed
    for name in '$(date)' 'a b' run ..; do refuses 'letters, digits' fbkit new "$name"; done
    rm -r "$HOME/.local/share/fbkit/games"
}

run_cases a_new_game_builds_runs_and_joins_the_launcher \
    every_command_has_help bench_times_each_kind_of_frame
