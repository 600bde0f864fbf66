#!/bin/sh
# A tune and a settings file from 0.1.0. The expected results are what that release gave.
. tests/support/check.sh
released=$SOURCE/tests/unit/project/released

a_tune_sounds_the_same() {
    "$BUILD/bin/fbkit" convert "$released/night_drive.tune" tune.wav
    same "$(cksum <tune.wav)" "3957014259 11929644"
}

settings_mean_the_same() {
    mkdir -p .config/fbkit
    cp "$released/fbkit.conf" .config/fbkit
    $CC ${SANITIZE:+"-fsanitize=$SANITIZE"} -x c - -I"$SOURCE/include" -L"$BUILD/lib" -lfbkit -o game <<'END'
#include <fbkit.h>
#include <stdio.h>
int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("game");
    int frames = 0;
    while (fbk_frame(kit)) frames++;
    const fbk_display_info display = fbk_display_query(kit->display);
    printf("%d frames, %dx%d at %d, %s, locked %d, year %d", frames, display.area.w, display.area.h, display.rotate,
           fbk_cpu_name(fbk_cpu()), fbk_locked(kit), fbk_date_now().year);
    return fbk_close(kit) < 0;
}
END
    same "$(env -i HOME="$PWD" LD_LIBRARY_PATH="$BUILD/lib" ./game)" "7 frames, 480x640 at 90, c, locked 1, year 2030"
}

run_cases a_tune_sounds_the_same settings_mean_the_same
