#!/bin/sh
# fbkit convert, view and pack.
. tests/support/check.sh
PATH=$BUILD/bin:$PATH
data=$SOURCE/tests/unit/load/data
examples=$SOURCE/games/examples/data

# bytes FILE FROM COUNT: in decimal.
bytes() {
    od -An -v -tu1 -j"$2" -N"$3" "$1" | xargs
}

convert_writes_each_format() {
    fbkit convert "$data/colors.hex" a.gpl
    contains a.gpl ' 64  80  96'
    fbkit convert a.gpl b.HEX
    cmp b.HEX "$data/colors.hex"
    fbkit convert "$data/beep.wav" a.wav
    same "$(tail -c 128 a.wav | cksum)" "$(tail -c 128 "$data/beep.wav" | cksum)"
    fbkit convert "$data/SHIP.SPF" ship.png
    fbkit convert ship.png ship.spf
    cmp ship.spf "$data/SHIP.SPF"
    printf '000000\n000000\n663207\n' >three.hex
    fbkit convert --palette three.hex "$data/hero.png" hero.spf
    same "$(bytes hero.spf 0 20)" "6 2 2 2 2 2 2 2 2 2 2 2 2 1"
    for case in 'hero.json 4 9' 'SPRITES.DAT 3 3' 'level.tmx 7 14' 'plain.txt 48 32'; do
        fbkit convert "$data/${case%% *}" a.png
        same "$(bytes a.png 19 1) $(bytes a.png 23 1)" "${case#* }"
    done
}

a_failure_leaves_out_as_it_was() {
    head -c 300 "$data/level.tmx" >cut.tmx
    head -c 60 "$data/hero.png" >cut.png
    for out in a.png a.spf a.wav a.gpl a.hex; do
        echo mine >"$out"
        refuses cut.tmx fbkit convert cut.tmx "$out"
        refuses cut.png fbkit convert cut.png "$out"
        same "$(cat "$out")" mine
    done
    refuses 'OUT must end in' fbkit convert cut.png a.jpg
    refuses 'exists and is no pack' fbkit pack "$data" a.png
    refuses 'exists and is no header' fbkit pack "$data" --header a.png new.pack
    mkdir folder
    cp cut.png folder
    fbkit pack "$data" old.pack
    cp old.pack kept.pack
    refuses cut.png fbkit pack folder old.pack
    cmp old.pack kept.pack
}

convert_keeps_what_it_reads() {
    cp -r "$data" data
    ln -s data/beep.wav link.wav
    for case in 'data/beep.wav data/beep.wav' 'data/beep.wav link.wav' 'data/BEEP.WAV data/beep.wav' \
        'data/hero.json data/hero.png' 'data/level.tmx data/art/tiles.png' 'data/colors.hex ./data/colors.hex' \
        '--tiles data/hero.png --cell 2 data/plain.txt data/hero.png'; do
        # shellcheck disable=SC2086 # each case is several arguments
        refuses 'would be lost' fbkit convert $case
    done
    diff -r data "$data"
}

a_picture_keeps_its_magenta() {
    export FBKIT_DISPLAY=memory FBKIT_FRAMES=2
    fbkit convert "$examples/digits.pcx" converted.png
    FBKIT_SHOT=viewed.png fbkit view "$examples/digits.pcx"
    for name in converted viewed; do
        fbkit convert "$name.png" "$name.hex"
        contains "$name.hex" ff00ff
    done
}

fonts_and_scaled_pictures_are_converted_viewed_and_packed() {
    export FBKIT_DISPLAY=memory FBKIT_FRAMES=2
    mkdir in
    gzip <"$SOURCE/tests/unit/fb/text/corner.bdf" >in/corner.bdf.gz
    cp "$data/hero.png" page.png
    printf 'common lineHeight=2\npage id=0 file="page.png"\nchar id=65 width=2 height=2 xadvance=3\n' >hero.fnt
    fbkit convert in/corner.bdf.gz corner.png
    same "$(bytes corner.png 19 1) $(bytes corner.png 23 1)" "96 6"
    refuses 'would be lost' fbkit convert hero.fnt page.png
    FBKIT_SHOT=one.png fbkit view --font 12:sharp in/corner.bdf.gz
    FBKIT_SHOT=other.png fbkit view hero.fnt
    if cmp -s one.png other.png; then fail "both fonts look the same"; fi
    fbkit convert --fit 3x9 page.png small.png
    same "$(bytes small.png 19 1) $(bytes small.png 23 1)" "3 1"
    echo hero.fnt >list.txt
    fbkit pack --header a.h list.txt a.pack
    contains a.h page.png
    fbkit pack --decode in a.pack
    contains a.pack FBKITFNT
    refuses 'font takes a size' fbkit pack --font big in a.pack
}

view_shows_each_kind() {
    export FBKIT_DISPLAY=memory FBKIT_FRAMES=3
    for name in hero.png hero.json SPRITES.DAT level.tmj plain.txt colors.hex font.psf beep.wav; do
        FBKIT_SHOT=$name.png fbkit view "$data/$name"
    done
    FBKIT_SHOT=paths.png fbkit view "$examples/flight.paths"
    same "$(cksum ./*.png | cut -d' ' -f1 | sort -u | wc -l)" 9
    FBKIT_FRAMES=60 FBKIT_AUDIO=tune.wav fbkit view "$examples/night_drive.tune"
    [ "$(tail -c 9000 tune.wav | tr -d '\0' | wc -c)" -gt 1000 ] || fail "the tune was silent"
    refuses 'is no image' fbkit view "$SOURCE/LICENSE"
}

a_program_finds_its_own_pack() {
    export FBKIT_DISPLAY=memory FBKIT_FRAMES=20
    FBKIT_SHOT=files.png "$BUILD/bin/examples/tile_map"
    mkdir -p bin share/game
    cp "$BUILD/bin/examples/tile_map" bin/game
    export LD_LIBRARY_PATH="$BUILD/lib"
    refuses 'cannot find' bin/game
    fbkit pack "$examples" -o share/game/game.pack
    FBKIT_SHOT=pack.png bin/game
    cmp files.png pack.png
    head -c 2000 share/game/game.pack >bin/game.pack
    refuses 'game.pack is truncated' bin/game
}

a_stale_pack_hides_no_edit() {
    export LD_LIBRARY_PATH="$BUILD/lib"
    mkdir bin stranger
    cp -r "$data" source
    cat >game.c <<'END'
#include <fbkit.h>
int main(int count, char **words)
{
    fbk_palette *palette = fbk_palette_new();
    return fbk_map_load(words[count - 1], palette, NULL) ? 0 : fbk_perror("game");
}
END
    export ASAN_OPTIONS=detect_leaks=0
    $CC ${SANITIZE:+"-fsanitize=$SANITIZE"} -I"$SOURCE/include" game.c -L"$BUILD/lib" -lfbkit -o bin/game
    fbkit pack source bin/game.pack
    echo edited >stranger/level.tmx
    (cd stranger && ../bin/game level.tmx)
    for folder in bin/ART bin/data/art share/game/art; do
        mkdir -p "$folder"
        echo edited >"$folder"/tiles.png
        touch -d 2019-01-01 "$folder"/tiles.png
        refuses 'tiles.png is no image' bin/game level.tmx
        rm "$folder"/tiles.png
        bin/game level.tmx
    done
    # A loose map takes its images from the pack, and data/ is found from any folder.
    cp source/level.tmx bin/data/new.tmx
    bin/game new.tmx
    rm bin/game.pack
    refuses 'needs another file' bin/game new.tmx
    cp -r source/. bin/data
    (cd / && "$OLDPWD/bin/game" level.tmx)
}

a_list_brings_the_files_that_its_files_need() {
    cp -r "$data" data
    printf '\357\273\277# the first level\r\n\r\nDATA\\level.tmx\r\n' >list.txt
    fbkit pack --header a.h list.txt a.pack
    same "$(sed -n 's/.* "data.\(.*\)"/\1/p' a.h | xargs)" "art/door.tx art/tiles.png art/tiles.tsx art/tree.png hero.png level.tmx"
    echo gone.png >>list.txt
    refuses 'line 4' fbkit pack list.txt a.pack
}

the_header_is_valid_for_any_name() {
    mkdir in
    cp "$data"/*.SPF "$data/SPRITES.DAT" in
    for name in 'a b' a-b a_b_2 9 'é' '"); x' '??=' "$(printf 'two\nlines')" 'EOF'; do echo x >"in/$name"; done
    echo secret >in/.hidden
    fbkit pack in in/a.pack --header in/a.h
    cp in/a.pack first.pack
    fbkit pack in in/a.pack --header in/a.h
    cmp in/a.pack first.pack
    if grep -q secret first.pack; then fail "a hidden file was packed"; fi
    {
        printf '#include "in/a.h"\n#include <stdio.h>\n_Static_assert(ASSET_FIREBALL == 0 && ASSET_SHIP == 1, "");\n'
        echo 'int main(void) {'
        sed -n 's/^#define \([^ ]*\) ".*/if (remove("in\/" \1)) return 1;/p' in/a.h
        echo '}'
    } >use.c
    $CC -std=c11 -Wall -Werror use.c
    ./a.out
    same "$(echo in/*)" "in/a.h in/a.pack"
}

a_pack_keeps_music_compressed_and_a_games_own_files_as_they_are() {
    export LD_LIBRARY_PATH="$BUILD/lib"
    mkdir in bin
    # Twelve seconds of 8-bit sound, which would double as 16-bit samples.
    python3 -c 'import wave
with wave.open("in/song.wav", "w") as out:
    out.setparams((1, 1, 8000, 0, "NONE", ""))
    out.writeframes(bytes(range(250)) * 384)'
    printf '\357\273\277{ "greeting": "h\303\251" }\r\n' >in/talk.json
    printf '<lines><line>Hello</line></lines>' >in/talk.xml
    printf 'name,hp\nbat,3\n' >in/monsters.csv
    printf '1 2\n3 4\n' >in/table.txt
    cat >game.c <<'END'
#include <fbkit.h>
#include <stdio.h>
int main(int count, char **words)
{
    fbk_music *song = fbk_music_load("song.wav");
    fbk_data *data = song ? fbk_data_load(words[1]) : NULL;
    if (!data) return fbk_perror("game");
    count > 2 ? fputs(data->text, stdout) : (int)fwrite(data->bytes, 1, data->size, stdout);
    fbk_data_free(data);
    fbk_music_free(song);
}
END
    $CC ${SANITIZE:+"-fsanitize=$SANITIZE"} -I"$SOURCE/include" game.c -L"$BUILD/lib" -lfbkit -o bin/game
    : >in/empty.txt
    fbkit pack in bin/game.pack
    fbkit pack --decode in decoded.pack
    same "$(($(wc -c <bin/game.pack) / 96000)) $(($(wc -c <decoded.pack) / 96000))" "1 2"
    for file in talk.json talk.xml monsters.csv table.txt empty.txt; do bin/game "$file" | cmp - "in/$file"; done
    same "$(bin/game talk.json text | head -c 1)" "{"
}

long_music_streams_from_a_pack() {
    export LD_LIBRARY_PATH="$BUILD/lib"
    mkdir in
    python3 -c 'import random, wave
with wave.open("in/song.wav", "w") as out:
    out.setparams((2, 2, 48000, 0, "NONE", ""))
    out.writeframes(random.Random(1).randbytes(4 * 48000 * 60))'
    $CC ${SANITIZE:+"-fsanitize=$SANITIZE"} -x c - -I"$SOURCE/include" -L"$BUILD/lib" -lfbkit -o game <<'END'
#include <fbkit.h>
#include <malloc.h>
int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    fbk_music *song = fbk_music_load("song.wav");
    if (!song) return fbk_perror("game");
    fbk_music_play(kit->mixer, song, &(fbk_music_options){ .position = 59.5 });
    while (fbk_frame(kit)) continue;
    const size_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
    fbk_music_free(song);
    return fbk_close(kit) < 0 || heap > 8000000; /* the song has 11.5 MB */
}
END
    (cd in && FBKIT_FRAMES=60 FBKIT_AUDIO=../loose.wav ../game)
    [ "$(tr -d '\0' <loose.wav | wc -c)" -gt 180000 ] || fail "the loose file was not heard for a second"
    for option in "" --decode; do
        fbkit pack ${option:+"$option"} in game.pack
        FBKIT_FRAMES=60 FBKIT_AUDIO=packed.wav ./game
        cmp loose.wav packed.wav
    done
    printf damage | dd of=game.pack bs=1 seek=11000000 conv=notrunc status=none
    if FBKIT_FRAMES=1 ./game 2>error; then fail "damage far into the song was not noticed"; fi
    grep -q "song.wav in it fails its checksum" error
}

run_cases long_music_streams_from_a_pack fonts_and_scaled_pictures_are_converted_viewed_and_packed \
    a_pack_keeps_music_compressed_and_a_games_own_files_as_they_are \
    convert_keeps_what_it_reads a_picture_keeps_its_magenta \
    convert_writes_each_format a_failure_leaves_out_as_it_was view_shows_each_kind a_program_finds_its_own_pack \
    a_stale_pack_hides_no_edit a_list_brings_the_files_that_its_files_need the_header_is_valid_for_any_name
