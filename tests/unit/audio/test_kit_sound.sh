#!/bin/sh
# Sound through the whole kit, on the memory display.
# shellcheck source=tests/support/check.sh
. tests/support/check.sh

music=$BUILD/bin/examples/music

each_frame_mixes_one_tick_alike_at_every_level() {
    FBKIT_FRAMES=90 FBKIT_AUDIO=best.wav "$music"
    FBKIT_FRAMES=90 FBKIT_AUDIO=plain.wav FBKIT_CPU=c "$music"
    same "$(wc -c <best.wav)" $((44 + 90 * 800 * 4))
    cmp best.wav plain.wav
    [ "$(tr -d '\0' <best.wav | wc -c)" -gt 200000 ] || fail "best.wav is nearly silent"
}

the_tune_in_the_docs_plays() {
    sed -n '/^tempo/,/^loop/p' "$SOURCE/docs/tunes.md" >docs.tune
    FBKIT_FRAMES=2 "$music" ./docs.tune
    echo 'lead c' >>docs.tune
    refuses 'docs.tune, line 18' env FBKIT_FRAMES=2 "$music" ./docs.tune
}

a_file_that_cannot_be_written_is_an_error() {
    refuses absent/out.wav env FBKIT_FRAMES=2 FBKIT_AUDIO=absent/out.wav "$music"
}

run_cases each_frame_mixes_one_tick_alike_at_every_level the_tune_in_the_docs_plays \
    a_file_that_cannot_be_written_is_an_error
