/*
 * Exact timing: a reaction-time test. After a random wait, a disc shows for exactly three refreshes, and a beep starts
 * with it. Press any key as soon as you notice. Each trial is printed as a line of CSV.
 */
#include <fbkit.h>
#include <stdio.h>

#define MILLISECOND INT64_C(1000000)

enum { STIMULUS_REFRESHES = 3, TIMEOUT_MILLISECONDS = 1000 };

static void draw_cross(fbk_surface *screen, const char *message)
{
    fbk_clear(screen, FBK_BLACK);
    fbk_fill_rect(screen, 156, 100, 9, 1, FBK_WHITE);
    fbk_fill_rect(screen, 160, 96, 1, 9, FBK_WHITE);
    fbk_text_with(screen, 160, 170, &(fbk_text_options){ .color = FBK_WHITE, .align = FBK_ALIGN_CENTER }, "%s",
                  message);
}

/* Runs one frame. Sets *pressed_at to the kernel's timestamp of the first press, unless it is set already. */
static bool frame(fbk_kit *kit, int64_t *pressed_at)
{
    if (!fbk_frame(kit)) return false;
    const fbk_event *event;
    for (int i = 0; !*pressed_at && (event = fbk_event_get(kit->input, i)); i++)
        if ((event->type == FBK_EVENT_KEY || event->type == FBK_EVENT_BUTTON) && event->value == FBK_DOWN)
            *pressed_at = event->time;
    return true;
}

/* Returns false when it is time to quit. */
static bool run_trial(fbk_kit *kit, const fbk_sound *beep, char *message, size_t size)
{
    int64_t pressed_at = 0;
    const int64_t wait = fbk_random_int(kit->random, 1000, 2500) * MILLISECOND;
    const int64_t planned = fbk_display_show_at(kit->display, fbk_now() + wait);
    fbk_display_show_for(kit->display, STIMULUS_REFRESHES);
    fbk_play(kit->mixer, beep, &(fbk_play_options){ .time = planned });
    fbk_fill_circle(kit->screen, 160, 100, 30, FBK_WHITE);
    if (!frame(kit, &pressed_at)) return false;
    const fbk_onset start = fbk_display_onset(kit->display);

    draw_cross(kit->screen, message);
    if (!frame(kit, &pressed_at)) return false;
    const fbk_onset end = fbk_display_onset(kit->display);

    for (int tick = 0; !pressed_at && tick < kit->fps * TIMEOUT_MILLISECONDS / 1000; tick++)
        if (!frame(kit, &pressed_at)) return false;

    /* A real experiment would discard a trial that was late, or that lasted the wrong number of refreshes. */
    const double reaction = (double)(pressed_at - start.time) / MILLISECOND;
    printf("%lld,%d,%d,", (long long)start.time, start.late, end.previous_refreshes);
    if (pressed_at) printf("%.2f", reaction);
    putchar('\n');
    if (pressed_at && reaction >= 0)
        snprintf(message, size, "%.0f ms", reaction);
    else
        snprintf(message, size, pressed_at ? "Too soon" : "Too slow");
    return true;
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    fbk_sound *beep = fbk_sound_new_tone(&(fbk_tone){ FBK_SQUARE, 1000, .seconds = 0.05F, .volume = 0.3F });
    if (!kit || !beep) return fbk_perror("reaction_time");
    puts("onset_ns,refreshes_late,refreshes_shown,reaction_ms");
    char message[64] = "Press a key when the disc flashes";
    do draw_cross(kit->screen, message);
    while (fbk_frame(kit) && run_trial(kit, beep, message, sizeof message));
    fbk_close(kit);
    fbk_sound_free(beep);
}
