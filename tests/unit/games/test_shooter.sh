#!/bin/sh
. tests/support/check.sh
GAME=shooter
. tests/unit/games/arcade.sh

the_recorded_mission_beats_the_boss() {
    replay_to_the_end
    same "$(state boss_beaten) $(state enemies)" "1 0"
    [ "$(state lives)" -ge 1 ] || fail "won with no ship"
    [ "$(state power)" -ge 2 ] || fail "no power-up was collected"
    [ "$(state kills)" -ge 100 ] || fail "only $(state kills) enemies fell"
}

# `make run` shows this frame where there is no screen.
frame_1500_is_busy() {
    play FBKIT_FRAMES=1500
    same "$(state demo)" 1
    [ "$(state enemies)" -ge 10 ] || fail "only $(state enemies) enemies"
}

run_cases the_recorded_mission_beats_the_boss frame_1500_is_busy the_demo_starts_by_itself survives_random_input
