/* A question in a box, answered by keys, pad, mouse or touch. Space asks it again. */
#include <fbkit.h>

int main(void)
{
    static const int colors[] = { FBK_RED, FBK_GREEN, FBK_BLUE };
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("alert");
    for (int wire = 1; fbk_frame(kit);) {
        fbk_clear(kit->screen, FBK_DARK_GRAY);
        fbk_fill_circle(kit->screen, 160, 100, 90, colors[wire]);
        if (kit->ticks > 0 && !kit->pressed[KEY_SPACE]) continue;
        wire = fbk_alert(kit, "Which wire will you cut?",
                         &(fbk_alert_options){ .buttons = "Red|Green|Blue", .chosen = wire, .scale = 2 });
        if (wire < 0) break;
    }
    fbk_close(kit);
}
