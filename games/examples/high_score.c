/* A record that outlasts the program: tap Space as often as you can in five seconds. */
#include <fbkit.h>

enum { SCORES_VERSION = 1 };

struct scores {
    int32_t best, rounds;
};

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("high_score");
    struct scores scores = { .best = 20 }; /* the defaults, if there is no record yet */
    fbk_save_read("scores", SCORES_VERSION, &scores, sizeof scores);

    int taps = 0, ticks_left = -kit->fps; /* below 0, a second's rest between rounds */
    bool saved = true;
    while (fbk_frame(kit)) {
        if (ticks_left == -kit->fps && kit->pressed[KEY_SPACE]) {
            taps = 0;
            ticks_left = 5 * kit->fps;
        }
        if (ticks_left > 0) taps += kit->pressed[KEY_SPACE];
        if (ticks_left > -kit->fps && --ticks_left == 0) {
            scores.rounds++;
            if (taps > scores.best) scores.best = taps;
            saved = fbk_save_write("scores", SCORES_VERSION, &scores, sizeof scores) == 0;
        }

        fbk_clear(kit->screen, FBK_NAVY);
        fbk_text(kit->screen, 10, 10, FBK_WHITE, "Tap Space!   best %d   rounds %d", scores.best, scores.rounds);
        fbk_text_with(kit->screen, 160, 65, &(fbk_text_options){ .scale = 6, .align = FBK_ALIGN_CENTER }, "%d", taps);
        fbk_fill_rect(kit->screen, 10, 140, ticks_left * 60 / kit->fps, 8, FBK_GREEN);
        if (!saved)
            fbk_text_with(kit->screen, 10, 160, &(fbk_text_options){ .color = FBK_RED, .wrap = 300 }, "%s",
                          fbk_error());
    }
    fbk_close(kit);
}
