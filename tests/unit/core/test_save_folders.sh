#!/bin/sh
# Whose saves are whose, and what saving leaves behind.
. tests/support/check.sh

# make_game FOLDER...: each gets a program called `game`, which prints its score and then saves its argument, if any.
make_game() {
    cat >game.c <<'END'
#include <fbkit.h>
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words)
{
    if (count > 2 && system(words[2])) return 1;
    char score = '-';
    fbk_save_read("score", 3, &score, 1);
    putchar(score);
    return count > 1 && fbk_save_write("score", 3, words[1], 1) < 0 ? fbk_perror("game") : 0;
}
END
    export HOME="$PWD/home" LD_LIBRARY_PATH="$BUILD/lib"
    saves=$HOME/.local/share/fbkit
    mkdir home "$@"
    $CC ${SANITIZE:+"-fsanitize=$SANITIZE"} -I"$SOURCE/include" game.c -L"$BUILD/lib" -lfbkit -o original
    for folder; do
        cp original "$folder/game"
        echo "$folder$folder" >>original # as different programs, they differ in size
    done
}

namesakes_keep_their_own_saves() {
    make_game a b c
    same "$(a/game 1 && b/game 2 && c/game && a/game 3 && b/game && a/game)" "---123"
    [ -f "$saves/game/score.save" ] || fail "the first program's save is not where the manual says"
}

each_namesake_starts_with_the_saves_of_the_first_release() {
    make_game a b
    mkdir -p "$saves/game"
    cp "$SOURCE/tests/unit/core/version-1.save" "$saves/game/score.save"
    same "$(a/game 1 && b/game && b/game 2 && a/game && b/game)" "hhh12"
}

a_moved_program_finds_its_saves_and_a_removed_one_loses_none() {
    make_game a b
    a/game 1
    mv a moved
    same "$(moved/game 2 && moved/game)" 12
    mv moved a
    same "$(a/game)" 2
    rm a/game
    b/game 5
    cp original a/game
    same "$(a/game && b/game)" 25
}

a_moved_program_does_not_take_a_removed_namesakes_saves() {
    make_game a b
    a/game 1
    b/game 2
    rm b/game
    mv a moved
    same "$(moved/game)" 1
}

a_program_that_is_rebuilt_while_it_runs_keeps_its_name() {
    make_game a
    a/game 7 'rm a/game && cp original a/game'
    same "$(ls "$saves")" game
    same "$(a/game)" 7
}

a_killed_writers_file_is_removed_and_a_live_ones_is_not() {
    make_game a
    a/game 1
    touch "$saves/game/.fbkit-77-1a2b3c.tmp"
    flock "$saves/game/.fbkit-78-0.tmp" a/game 2
    same "$(cd "$saves/game" && echo .fbkit*)" .fbkit-78-0.tmp
}

what_root_saves_in_a_users_home_is_the_users() {
    [ "$(id -u)" = 0 ] || skip "only root can work in another user's home"
    make_game a
    chown 4242:4243 home
    a/game 1
    same "$(find home -printf '%U:%G\n' | sort -u)" 4242:4243
}

run_cases namesakes_keep_their_own_saves each_namesake_starts_with_the_saves_of_the_first_release \
    a_moved_program_finds_its_saves_and_a_removed_one_loses_none a_program_that_is_rebuilt_while_it_runs_keeps_its_name \
    a_moved_program_does_not_take_a_removed_namesakes_saves a_killed_writers_file_is_removed_and_a_live_ones_is_not \
    what_root_saves_in_a_users_home_is_the_users
