#!/bin/sh
. tests/support/check.sh
GAME=quest
LONG_RUN=25000
. tests/unit/games/arcade.sh

the_recorded_quest_brings_the_moon_to_the_well() {
    replay_to_the_end
    same "$(state sword) $(state flowers) $(state braziers) $(state moon) $(state land)" "1 3 3 1 island"
    for deed in nights coins foes_beaten bushes_cut pages_read; do
        [ "$(state "$deed")" -gt 0 ] || fail "$deed is 0"
    done
    # shellcheck disable=SC2046 # four numbers
    set -- $(state hero) $(sed -n 's/.* name="wellside" x="\([0-9]*\)" y="\([0-9]*\)".*/\1 \2/p' "$SOURCE/games/quest/data/island.tmx")
    [ $((($1 - $3) * ($1 - $3) + ($2 - $4) * ($2 - $4) < 40 * 40)) = 1 ] || fail "Iris is at $1,$2, and the well at $3,$4"
    same "$(find . -name '*.save')" ""
}

the_demo_saves_nothing() {
    play FBKIT_FRAMES=1500
    same "$(state demo) $(state flowers)" "1 1"
    same "$(find . -name '*.save')" ""
}

run_cases the_recorded_quest_brings_the_moon_to_the_well the_demo_saves_nothing the_demo_starts_by_itself \
    survives_random_input
