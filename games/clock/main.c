/* fbkit-clock: a striking clock with ten alarms, and the model of a program that runs unattended. */
#include "clock.h"

fbk_kit *kit;

int main(int argc, char **argv)
{
    const int status = rehearsal_read_options(argc, argv);
    if (status != NONE) return status;
    kit = fbk_open(
        &(fbk_config){ .width = WIDTH, .height = HEIGHT, .fps = SECOND, .keep_escape = true, .dim_seconds = 60 });
    require(kit);
    settings_load();
    bells_load();
    menu_load();
    draw_load();

    fbk_date shown = { 0 };
    while (fbk_frame(kit)) {
        /* The time is read afresh and never counted, so nothing can make it drift. */
        const fbk_date now = fbk_date_now();
        const struct due due = schedule_step(now);
        const bool used = menu_step();
        bells_step(due);

        /* The screen keeps its pixels, and a frame in which none changes costs almost nothing. */
        const bool ticked = now.second != shown.second || now.minute != shown.minute || now.hour != shown.hour;
        if ((ticked || used || ringing != NONE || kit->ticks == 0) && !rehearsal_skips_drawing()) draw(now);
        shown = now;
        rehearsal_step(now, due);
    }

    rehearsal_report();
    draw_free();
    bells_free();
    return fbk_close(kit) < 0 ? fbk_perror("clock") : 0;
}
