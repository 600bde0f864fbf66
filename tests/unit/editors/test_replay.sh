#!/bin/sh
# A run of each editor is recorded, `fbkit` replays it, and a game loads the file that the replay saved.
. tests/support/check.sh
PATH=$BUILD/bin:$PATH
export LD_LIBRARY_PATH="$BUILD/lib"

# pixels_of SHOT RRGGBB: how many have that colour.
pixels_of() {
    shot=$PWD/$1
    (cd "$SOURCE/games" && python3 -B -c 'import sys; from art.thumbnail import read_shot
print(sum(row.count(bytes.fromhex(sys.argv[2])) for row in read_shot(open(sys.argv[1], "rb").read())))' "$shot" "$2")
}

an_example_shows_the_sprite() {
    mkdir game
    cp "$BUILD/bin/examples/paths" "$BUILD/bin/examples/flight.paths" "$BUILD/bin/examples/rocket.png" game
    FBKIT_RECORD=run.rec "$BUILD/tests/unit/editors/test_edit" demo
    (cd game && FBKIT_REPLAY=../run.rec fbkit edit)
    cmp balls.png game/balls.png
    FBKIT_FRAMES=40 FBKIT_SHOT=shot.png game/paths
    same "$(pixels_of shot.png 12ef34)" 12
}

# points_of NAME FILE
points_of() {
    awk -v name="path $1" '/^path/ { inside = $0 == name; next } inside && NF == 2' "$2"
}

the_shooter_flies_the_paths() {
    waves=share/fbkit-shooter/waves.paths
    mkdir bin share
    cp "$BUILD/bin/fbkit-shooter" bin
    cp -r "$BUILD/share/fbkit-shooter" share
    cp "$waves" .
    FBKIT_RECORD=run.rec "$BUILD/tests/unit/editors/test_paths" demo
    FBKIT_FRAMES=400 FBKIT_SHOT=before.png bin/fbkit-shooter --autoplay
    FBKIT_FRAMES=400 FBKIT_SHOT=again.png bin/fbkit-shooter --autoplay
    FBKIT_REPLAY=run.rec fbkit paths "$waves"
    cmp waves.paths "$waves"
    same "$(points_of 'swoop down' "$waves")" "$(points_of 'swoop down' "$BUILD/$waves" | awk '{ print $1, $2 + 40 }')"
    same "$(points_of loop "$waves")" "$(points_of loop "$BUILD/$waves")"
    same "$(points_of mine "$waves" | wc -l)" 1
    FBKIT_FRAMES=400 FBKIT_SHOT=after.png bin/fbkit-shooter --autoplay
    cmp before.png again.png
    if cmp -s before.png after.png; then fail "the waves fly as before"; fi
}

what_cannot_be_opened_is_left_alone() {
    echo words >a.png
    refuses 'no image' fbkit edit a.png
    refuses a.png fbkit paths a.png
    refuses 'cannot find the folder' fbkit edit none/a.png
    refuses 'do not divide' fbkit edit --cell 7 "$BUILD/bin/examples/balls.png"
    refuses 'one file' fbkit paths a b
    same "$(cat a.png)" words
}

run_cases an_example_shows_the_sprite the_shooter_flies_the_paths what_cannot_be_opened_is_left_alone
