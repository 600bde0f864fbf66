#!/bin/sh
. tests/support/check.sh
GAME=pong
. tests/unit/games/arcade.sh

the_recorded_match_is_won() {
    replay_to_the_end
    # shellcheck disable=SC2046 # the two sides' points
    set -- $(state points)
    same "$1" 11
    [ "$2" -lt 11 ] || fail "the loser has $2 points"
    [ "$(state longest_rally)" -ge 4 ] || fail "there was no rally"
}

a_simulated_high_score_is_kept_apart() {
    play FBKIT_FRAMES=100000 -- --autoplay
    score=$(state score)
    play FBKIT_FRAMES=1 -- --autoplay
    same "$(state best)" "AAA $score"
    play FBKIT_FRAMES=1
    same "$(state best)" "CPU 4000"
}

an_unknown_option_is_refused() {
    refuses "Usage: fbkit-pong" "$BUILD/bin/fbkit-pong" --fast
}

run_cases the_recorded_match_is_won a_simulated_high_score_is_kept_apart an_unknown_option_is_refused \
    the_demo_starts_by_itself survives_random_input
