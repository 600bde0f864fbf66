#!/bin/sh
. tests/support/check.sh
GAME=scroller
. tests/unit/games/arcade.sh

the_recorded_run_lights_all_three_beacons() {
    replay_to_the_end
    same "$(state level) $(state levels_finished)" "3 3"
    beacon=$(sed -n 's/.* gid="167" x="\([0-9]*\)".*/\1/p' "$SOURCE/games/scroller/data/keep.tmx")
    x=$(state fox | cut -d' ' -f1)
    [ $((x > beacon - 48 && x < beacon + 32)) = 1 ] || fail "the fox is at $x, and the beacon at $beacon"
    for deed in gems enemies_beaten bricks_broken crates_pushed; do
        [ "$(state "$deed")" -gt 0 ] || fail "$deed is 0"
    done
}

# A copy of the game, in which a sed script has changed the first level.
edited_game() {
    mkdir bin share
    cp "$BUILD/bin/fbkit-scroller" bin
    cp -R "$BUILD/share/fbkit-scroller" share
    ln -s "$BUILD/lib" lib
    sed -i "$1" share/fbkit-scroller/hills.tmx
    BUILD=$PWD
}

a_start_in_the_water_takes_every_life() {
    edited_game 's/type="start" x="[0-9]*" y="[0-9]*"/type="start" x="1088" y="240"/'
    play FBKIT_FRAMES=2000 -- --autoplay
    same "$(state finished) $(state won) $(state lives) $(state levels_finished)" "1 0 0 0"
}

a_broken_map_is_named_at_the_start() {
    edited_game '/<.map>/d'
    refuses hills.tmx env HOME="$PWD" FBKIT_FRAMES=1 bin/fbkit-scroller
}

run_cases the_recorded_run_lights_all_three_beacons a_start_in_the_water_takes_every_life \
    a_broken_map_is_named_at_the_start the_demo_starts_by_itself survives_random_input
