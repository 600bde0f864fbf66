/*
 * A game for photodiode.c to watch. The left patch's grey counts presses of Space, and the right one's counts frames.
 * Arguments: those of workload.h; fps and pages; and still=1, which draws and works only after a press.
 */
#include "tests/support/workload.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    (void)argc;
    struct workload load = workload_read(argv);
    const bool still = workload_argument(argv, "still") > 0;
    fbk_kit *kit = fbk_open(&(fbk_config){
        .fps = workload_argument(argv, "fps"), .pages = (int)workload_argument(argv, "pages"), .audio = "none" });
    if (!kit) return fbk_perror("lag_game");
    for (int grey = 1; grey < FBK_COLORS; grey++) fbk_palette_set(kit->palette, grey, (uint32_t)grey * 0x010101);
    for (int presses = 0; fbk_frame(kit);) {
        presses += kit->pressed[KEY_SPACE];
        if (still && !kit->pressed[KEY_SPACE]) continue;
        workload_run(&load, (int64_t)kit->ticks);
        fbk_fill_rect(kit->screen, 110, 75, 50, 50, presses & 255);
        fbk_fill_rect(kit->screen, 160, 75, 50, 50, (int)(kit->ticks & 255));
    }
    printf("reported %llu\n", (unsigned long long)fbk_display_query(kit->display).missed);
    return fbk_close(kit) < 0;
}
