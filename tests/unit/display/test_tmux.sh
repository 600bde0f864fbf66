#!/bin/sh
# The terminal display inside a real tmux, on a socket of the test's own.
. tests/support/check.sh

own_tmux() {
    tmux -u -f /dev/null -S "$SCRATCH/tmux" "$@"
}

# await TEXT: until the pane shows it, with its colours as SGR sequences.
await() {
    for _ in $(seq 600); do
        own_tmux capture-pane -e -J -p >pane
        ! grep -qF -- "$1" pane || return 0
        sleep 0.05
    done
    contains pane "$1"
}

a_game_shows_names_its_cures_and_leaves_the_shell_as_it_was() {
    (: </dev/ptmx) || skip "there are no pseudo-terminals: mount /dev/pts"
    trap 'own_tmux kill-server' EXIT
    own_tmux new-session -d -x 100 -y 30 'env PS1=ready: FBKIT_DISPLAY=terminal sh'
    await ready:
    own_tmux send-keys "before=\$(stty -g); \"$BUILD/bin/examples/raster\"; echo status=\$?" Enter
    await '48;2;40;24;56m' # its hills
    await 'zoom out to 320x100 cells'
    await 'No key releases'
    own_tmux send-keys xyz Escape
    await status=0
    # shellcheck disable=SC2016 # for the pane's shell
    own_tmux send-keys '[ $before = $(stty -g) ] && echo same-$?' Enter
    await same-0
    ! grep -q 'xyz\|48;2;' pane || fail "the game left something behind: $(cat pane)"
}

run_cases a_game_shows_names_its_cures_and_leaves_the_shell_as_it_was
