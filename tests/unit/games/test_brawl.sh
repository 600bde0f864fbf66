#!/bin/sh
. tests/support/check.sh
GAME=brawl
. tests/unit/games/arcade.sh

the_recorded_fight_clears_every_room() {
    replay_to_the_end
    same "$(state room) $(state knockouts)" "2 6"
    [ "$(state health)" -gt 0 ] || fail "won while knocked out"
}

run_cases the_recorded_fight_clears_every_room the_demo_starts_by_itself survives_random_input
