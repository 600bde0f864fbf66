#!/bin/sh
# shellcheck disable=SC2317 # run_cases calls them
# Input as a whole program meets it: saves on either side of a replay, and a real terminal.
. tests/support/check.sh

build_game() {
    $CC -std=c11 ${SANITIZE:+"-fsanitize=$SANITIZE"} -I"$SOURCE/include" -x c - -o game \
        -L"$BUILD/lib" -Wl,-rpath,"$BUILD/lib" -lfbkit
}

saves_before_opening_replay_and_none_is_written() {
    build_game <<'END'
#include <fbkit.h>
#include <stdio.h>
int main(void)
{
    int runs = 0;
    fbk_save_read("runs", 1, &runs, sizeof runs);
    runs++;
    fbk_save_write("runs", 1, &runs, sizeof runs);
    fbk_kit *kit = fbk_open(NULL);
    while (kit && fbk_frame(kit)) continue;
    if (!kit || fbk_close(kit) < 0) return fbk_perror("game");
    printf("%d", runs);
    return fbk_save_write("runs", 1, &runs, sizeof runs) < 0;
}
END
    export FBKIT_FRAMES=2 XDG_DATA_HOME="$PWD/saves"
    same "$(./game) $(FBKIT_RECORD=second ./game) $(./game)" '1 2 3'
    same "$(FBKIT_REPLAY=second FBKIT_RECORD=copy ./game) $(FBKIT_REPLAY=copy ./game) $(./game)" '2 2 4'
    refuses 'FBKIT_REPLAY: cannot open absent' env FBKIT_REPLAY=absent ./game
}

a_recording_of_each_version_replays() {
    released=$SOURCE/tests/unit/input/released
    build_game <"$released/game.c.in"
    for version in 1 2; do
        FBKIT_REPLAY=$released/version-$version.rec ./game >printed
        diff "$released/version-$version.txt" printed
    done
}

a_restart_keeps_the_recording_of_a_crash() {
    build_game <<'END'
#include <fbkit.h>
#include <signal.h>
#include <stdio.h>
int main(int argc, char **argv)
{
    fbk_kit *kit = fbk_open(NULL);
    int frames = 0;
    while (fbk_frame(kit))
        if (++frames == 7 && argc > 1) raise(SIGKILL);
    printf("%d", frames);
    return fbk_close(kit) < 0;
}
END
    export FBKIT_FRAMES=20
    FBKIT_RECORD=run ./game crash || :
    same "$(FBKIT_RECORD=run ./game) $(FBKIT_RECORD=run ./game)" '20 20'
    same "$(echo run*) $(FBKIT_REPLAY=run.crash1 ./game)" 'run run.crash1 7'
    for _ in $(seq 12); do FBKIT_RECORD=run ./game crash || :; done
    same "$(echo run.crash*)" "$(seq -f 'run.crash%g' -s ' ' 9)"
}

a_kiosk_with_a_recording_of_bounded_length_ends_when_it_is_unused() {
    build_game <<'END'
#include <fbkit.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    fbk_kit *kit = fbk_open(&(fbk_config){ .fps = 1 });
    while (argc > 1 && fbk_frame(kit)) fbk_inject_key(kit->input, KEY_A, kit->ticks < (unsigned)atoi(argv[1]));
    printf("%d", (int)kit->ticks);
    return fbk_close(kit) < 0;
}
END
    export FBKIT_FRAMES=1000 FBKIT_RECORD=run FBKIT_RECORD_MINUTES=1
    same "$(FBKIT_LOCKED=1 ./game 0) $(FBKIT_LOCKED=1 ./game 100) $(FBKIT_LOCKED=1 ./game 999) $(./game 0)" '60 130 360 999'
}

a_kiosk_that_is_never_idle_keeps_its_recording_within_12_mib() {
    build_game <<'END'
#include <fbkit.h>
int main(void)
{
    static char world[100000];
    fbk_kit *kit = fbk_open(NULL);
    for (fbk_save_write("world", 1, world, sizeof world); fbk_frame(kit); fbk_wake(kit))
        fbk_save_read("world", 1, world, sizeof world);
    return fbk_close(kit) < 0;
}
END
    HOME=$PWD NOTIFY_SOCKET=$PWD/nobody FBKIT_FRAMES=300 FBKIT_RECORD=run FBKIT_LOCKED=1 ./game
    same $(($(wc -c <run) >> 20)) 12
}

the_volume_setting_scales_a_game_s_sound() {
    build_game <<'END'
#include <fbkit.h>
int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    fbk_sound *tone = fbk_sound_new_tone(&(fbk_tone){ .hz = 440, .seconds = 1, .volume = 0.5f });
    fbk_group_set_volume(kit->mixer, FBK_MASTER, 1);
    for (fbk_play(kit->mixer, tone, NULL); fbk_frame(kit);) continue;
    fbk_sound_free(tone);
    return fbk_close(kit) < 0;
}
END
    for volume in 100 50; do
        FBKIT_FRAMES=20 FBKIT_VOLUME=$volume FBKIT_AUDIO=$volume.wav ./game
        od -An -v -j 4000 -t d2 -w2 "$volume.wav" | sort -n | tail -n 1 >"peak$volume"
    done
    same $(((100 * $(cat peak50) + 100) / $(cat peak100))) 25
}

own_tmux() {
    tmux -u -f /dev/null -S "$SCRATCH/tmux" "$@"
}

await() {
    for _ in $(seq 600); do
        ! grep -qsF -- "$1" heard || return 0
        sleep 0.05
    done
    contains heard "$1"
}

a_terminal_gives_keys_text_and_the_mouse() {
    build_game <<'END'
#include <fbkit.h>
#include <stdio.h>
int main(void)
{
    FILE *heard = fopen("heard", "w");
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 100, .height = 60 });
    if (!kit || !heard) return 1;
    for (fputs("ready ", heard); fbk_frame(kit); fflush(heard)) {
        fputs(fbk_key_text(kit->input), heard);
        if (kit->released[KEY_UP]) fputs("[up]", heard);
        if (kit->pressed[BTN_LEFT]) fprintf(heard, "[click %s]", fbk_pointer_get(kit->input)->x > 70 ? "right" : "left");
    }
    fprintf(heard, "[closed %d]", fbk_close(kit));
    return fclose(heard);
}
END
    trap 'own_tmux kill-server' EXIT
    own_tmux new-session -d -c "$PWD" -x 100 -y 32 'env FBKIT_DISPLAY=terminal ./game; cat'
    await ready
    own_tmux send-keys a B Up
    await 'ready aB[up]'
    own_tmux send-keys -l "$(printf '\033[<0;90;9M\033[<0;90;9m')"
    await '[click right]'
    own_tmux send-keys Escape
    await '[closed 0]'
}

a_child_takes_no_keys_and_output_after_exec_is_shown() {
    build_game <<'END'
#include <fbkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit || system("echo ready >heard; cat")) return 1;
    while (fbk_frame(kit)) continue;
    puts("before exec");
    return execlp("sh", "sh", "-c", "echo after exec; sleep 0.2; echo later >&2", NULL);
}
END
    trap 'own_tmux kill-server' EXIT
    own_tmux new-session -d -c "$PWD" -x 100 -y 32 'env FBKIT_DISPLAY=terminal ./game; cat'
    await ready
    own_tmux send-keys C-c
    for _ in $(seq 600); do
        own_tmux capture-pane -p >pane
        ! grep -q later pane || break
        sleep 0.05
    done
    same "$(grep . pane | tr '\n' ,)" 'before exec,after exec,later,'
}

# Flag 4 asks for the key's place, without which a Cyrillic letter has no code.
kitty_is_asked_for_all_five_flags() {
    FBKIT_DISPLAY=terminal FBKIT_FRAMES=1 TERM=xterm script -qec "'$BUILD/bin/examples/keyboard'" /dev/null >sent </dev/null
    contains sent '[>31u'
}

run_cases saves_before_opening_replay_and_none_is_written \
    a_recording_of_each_version_replays \
    a_restart_keeps_the_recording_of_a_crash \
    a_kiosk_with_a_recording_of_bounded_length_ends_when_it_is_unused \
    a_kiosk_that_is_never_idle_keeps_its_recording_within_12_mib \
    the_volume_setting_scales_a_game_s_sound \
    a_terminal_gives_keys_text_and_the_mouse \
    a_child_takes_no_keys_and_output_after_exec_is_shown \
    kitty_is_asked_for_all_five_flags
