#!/bin/sh
# The fbkit command itself, and the subcommands that have no test of their own.
. tests/support/check.sh
PATH=$BUILD/bin:$PATH

every_command_has_help() {
    fbkit --help | sed -n 's/^  \([a-z]*\) .*/\1/p' >names
    contains names doctor
    while read -r name; do
        fbkit "$name" --help >help
        contains help "Usage: fbkit $name"
    done <names
    refuses "there is no command 'do?ctor'" fbkit "$(printf 'do\033ctor')"
    refuses "from 1 to 63" fbkit reset 64
}

bench_times_each_kind_of_frame() {
    FBKIT_DISPLAY=memory:128x80x16 fbkit bench 64x40 >report
    contains report '64x40 on memory (memory): 128x80, 16 bits, 3 pages'
    same "$(grep -cE '^  .* [0-9]+\.[0-9]+$' report)" 11
    FBKIT_FRAMES=5 fbkit bench >report
    contains report 'ended before'
    refuses 'like 640x360' fbkit bench large
}

a_new_game_builds_runs_and_joins_the_launcher() {
    [ -z "$SANITIZE" ] || skip "a user's game links the plain build"
    fbkit new my-game/
    make -s -C my-game CFLAGS='-Wall -Wextra -Werror' launcher
    (cd / && FBKIT_FRAMES=600 "$HOME/.local/share/fbkit/games/my-game")
    contains my-game/launcher.png PNG
    echo mine >my-game/main.c
    refuses 'already has files' fbkit new my-game
    same "$(cat my-game/main.c)" mine
    # shellcheck disable=SC2016 # as typed
    for name in '$(date)' 'a b' run ..; do refuses 'letters, digits' fbkit new "$name"; done
    rm -r "$HOME/.local/share/fbkit/games"
}

a_new_game_becomes_a_package_that_runs() {
    [ -z "$SANITIZE" ] || skip "a user's game links the plain build"
    command -v dpkg-deb >/dev/null || skip "there is no dpkg-deb"
    fbkit new My_game
    cd My_game
    make -s deb KIOSK=1 VERSION=2.1
    dpkg-deb -R deb/*/fbkit-game-my-game_2.1_*.deb unpacked
    (cd / && FBKIT_FRAMES=60 "$OLDPWD/unpacked/usr/share/fbkit/games/My_game")
    contains unpacked/DEBIAN/postinst 'enable fbkit-kiosk@My_game.service'
    cmp kiosk.conf unpacked/etc/fbkit/My_game.conf
    echo FBKIT_LOCK=1 >>kiosk.conf
    refuses 'did you mean FBKIT_LOCKED' make deb KIOSK=1
    echo FBKIT_VOLUME=loud >kiosk.conf
    refuses FBKIT_VOLUME make deb KIOSK=1
    refuses 'is no version' make deb VERSION=one
    refuses 'use arm64, armhf or amd64' make deb ARCH=pi
    refuses 'There is no fbkit for riscv64-linux-gnu' make CROSS_COMPILE=riscv64-linux-gnu-
}

a_new_game_finds_a_kit_in_a_folder_of_any_name() {
    mkdir -p "Zoë's games/bin" "Zoë's games/lib/pkgconfig"
    cp "$BUILD/bin/fbkit" "Zoë's games/bin"
    cp "$BUILD/lib/pkgconfig/fbkit.pc" "Zoë's games/lib/pkgconfig"
    ln -s "$BUILD/share" "Zoë's games"
    "Zoë's games/bin/fbkit" new mine
    make -n -C mine >commands
    contains commands -lfbkit
}

doctor_finds_what_stops_a_game() {
    mkdir -p "$HOME/.config/fbkit"
    for setting in FBKIT_ROTATE=45 FBKIT_SCALE=big FBKIT_PLANE=on FBKIT_DIM=2m FBKIT_STAFF_EXIT=middle FBKIT_LOCKED=yes; do
        echo "$setting" >"$HOME/.config/fbkit/fbkit.conf"
        refuses "${setting%=*}" fbkit doctor --settings
    done
    rm "$HOME/.config/fbkit/fbkit.conf"
    for name in memory window:full window:480x320x16 terminal HDMI-A-2 /dev/fb7; do
        FBKIT_DISPLAY=$name fbkit doctor --settings
    done
    for name in hdmi memory:0x3; do
        refuses "no display '$name'" env FBKIT_DISPLAY="$name" fbkit doctor --settings
    done
}

a_kiosk_does_not_wait_for_a_display_that_cannot_exist() {
    for name in hdmi termnal /fb0; do
        refuses "connector's name" env FBKIT_LOCKED=1 FBKIT_DISPLAY="$name" timeout 20 fbkit
    done
}

# The only game of this copy of the launcher writes 8 MB, and waits for most of it to be freed.
the_launcher_keeps_only_the_newest_of_a_games_messages() {
    [ -z "$SANITIZE" ] || skip "the program that presses Enter links the plain build"
    cp "$BUILD/bin/fbkit" .
    cat >fbkit-chatter <<'END'
#!/bin/sh
yes "$(seq -s " " 40)" | head -c 8000000 >&2
for _ in $(seq 100); do
    [ "$(stat -Lc %b /proc/self/fd/2)" -lt 8192 ] && printf '\nfreed\n' >&2 && break
    sleep 0.1
done
END
    chmod +x fbkit-chatter
    $CC -x c - -I"$SOURCE/include" -L"$BUILD/lib" -lfbkit -o press <<'END'
#include <fbkit.h>
int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    while (fbk_frame(kit)) fbk_inject_key(kit->input, KEY_ENTER, kit->ticks == 1);
}
END
    LD_LIBRARY_PATH=$BUILD/lib FBKIT_FRAMES=4 FBKIT_RECORD=enter.rec ./press
    PATH=/usr/bin:/bin FBKIT_REPLAY=enter.rec ./fbkit 2>messages
    same "$(tail -n 1 messages)" freed
}

no_command_echoes_an_options_escapes() {
    escape=$(printf '\033')
    for command in $(fbkit --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        for option in "--${escape}[2J" "-$escape"; do
            refuses "fbkit $command" fbkit "$command" "$option"
            same "$(grep -c "$escape" refusal)" 0
        done
    done
}

a_settings_file_is_read_with_any_line_ends_and_doctor_names_its_faults() {
    export XDG_CONFIG_HOME="$PWD"
    mkdir fbkit
    for end in '\n' '\r'; do
        tr '\n' "$end" <"$SOURCE/tests/unit/core/first-release.conf" >fbkit/fbkit.conf
        "$BUILD/bin/examples/shapes"
        rm shot.png
    done
    echo FBKIT_LOCK=1 >fbkit/fbkit.conf
    refuses 'fbkit.conf, line 1: there is no setting FBKIT_LOCK' fbkit doctor --settings
}

run_cases no_command_echoes_an_options_escapes a_settings_file_is_read_with_any_line_ends_and_doctor_names_its_faults \
    a_new_game_builds_runs_and_joins_the_launcher doctor_finds_what_stops_a_game \
    a_kiosk_does_not_wait_for_a_display_that_cannot_exist the_launcher_keeps_only_the_newest_of_a_games_messages \
    a_new_game_finds_a_kit_in_a_folder_of_any_name \
    a_new_game_becomes_a_package_that_runs every_command_has_help bench_times_each_kind_of_frame
