/*
 * Flashes numbered greys for exact times, for photodiode.c to watch, and prints what the display says of each.
 * Flash N is to last 1 + N % 4 refreshes. Some follow a stall. Every tenth is followed by one, and so lasts too long.
 */
#include "tests/support/workload.h"

#include <stdio.h>

enum { FLASHES = 40, MILLISECOND = 1000000 };

static bool show(fbk_kit *kit, int grey)
{
    fbk_fill_rect(kit->screen, 160, 75, 50, 50, grey);
    return fbk_frame(kit);
}

int main(int argc, char **argv)
{
    (void)argc;
    fbk_kit *kit = fbk_open(&(fbk_config){
        .fps = workload_argument(argv, "fps"), .pages = (int)workload_argument(argv, "pages"), .audio = "none" });
    if (!kit) return fbk_perror("flashes");
    for (int grey = 1; grey < FBK_COLORS; grey++) fbk_palette_set(kit->palette, grey, (uint32_t)grey * 0x010101);
    for (int i = 0; i < kit->fps / 4; i++) show(kit, 0);
    for (int flash = 1; flash <= FLASHES; flash++) {
        show(kit, 0);
        if (flash % 3 == 0) fbk_sleep(7 * flash % 60);
        const int64_t asked = flash % 2 ? fbk_now() + (20 + 3 * flash) * MILLISECOND : 0;
        const int64_t promised = asked ? fbk_display_show_at(kit->display, asked) : 0;
        fbk_display_show_for(kit->display, 1 + flash % 4);
        show(kit, flash);
        const fbk_onset start = fbk_display_onset(kit->display);
        if (flash % 10 == 0) fbk_sleep(90);
        show(kit, 0);
        const fbk_onset end = fbk_display_onset(kit->display);
        printf("flash %d %lld %lld %lld %d %d %d\n", flash, (long long)asked, (long long)promised,
               (long long)start.time, start.late, end.previous_refreshes, end.late);
    }

    /* Three ordinary frames, of which the first is late. */
    for (int i = 0; i < 3 * kit->fps; i++) show(kit, 0);
    const fbk_display_info before = fbk_display_query(kit->display);
    fbk_sleep(10);
    for (int i = 0; i < 6; i++) show(kit, i < 3 ? FLASHES + 1 : 0);
    const fbk_display_info after = fbk_display_query(kit->display);
    printf("ordinary %d %d\n", (int)(after.dropped - before.dropped), (int)(after.missed - before.missed));

    /* The photodiode's SIGTERM must end this wait. */
    fbk_display_show_at(kit->display, INT64_MAX);
    return show(kit, 0) || fbk_close(kit) < 0;
}
