/* fbkit bench: what this board and its real display can do, with no peer installed. */
#include "core/clock.h"
#include "core/memory.h"
#include "tools/commands.h"

#include <fbkit.h>
#include <stdio.h>

enum { BATCH = 64, ROUNDS = 5, VOICES = 64, MIXED_FRAMES = 256, SHOWN_FRAMES = 120, MEDIAN = SHOWN_FRAMES / 2 };

struct stage {
    fbk_surface *screen;
    fbk_sprite *small, *large;
    fbk_blend *glass;
    fbk_mixer *mixer;
    fbk_sound *tone;
    fbk_point places[BATCH];
};

enum work { SMALL, LARGE, STRETCHED, ROTATED, TRANSLUCENT, TEXT, DISC, MIXING, WORKS };

static const char *const work_names[WORKS] = {
    "sprite 16x16",      "sprite 64x64",     "stretched 64 to 96", "rotated 64x64",
    "translucent 64x64", "text, 20 letters", "disc of radius 32",  "64 voices, 256 frames",
};

static void do_work(const struct stage *stage, enum work work, fbk_point at)
{
    int16_t samples[2 * MIXED_FRAMES];
    const fbk_style style = { .scale = work == STRETCHED ? 1.5F : 1,
                              .angle = work == ROTATED ? (float)at.x : 0,
                              .blend = work == TRANSLUCENT ? stage->glass : NULL };
    switch (work) {
    case SMALL: fbk_blit(stage->screen, stage->small, at.x, at.y); break;
    case LARGE: fbk_blit(stage->screen, stage->large, at.x, at.y); break;
    case TEXT: fbk_text(stage->screen, at.x, at.y, FBK_WHITE, "Twenty letters here."); break;
    case DISC: fbk_fill_circle(stage->screen, at.x + 32, at.y + 32, 32, FBK_RED); break;
    case MIXING: fbk_mixer_render(stage->mixer, samples, MIXED_FRAMES); break;
    default: fbk_blit_styled(stage->screen, stage->large, at.x, at.y, &style);
    }
}

/* Microseconds, in the best round. */
static double time_work(const struct stage *stage, enum work work)
{
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const int64_t start = fbk_now();
        int64_t count = 0, elapsed;
        do {
            for (int i = 0; i < BATCH; i++, count++) do_work(stage, work, stage->places[i]);
        } while ((elapsed = fbk_now() - start) < 2 * FBK_MILLISECOND);
        const double each = (double)elapsed / 1e3 / (double)count;
        if (round == 0 || each < best) best = each;
    }
    return best;
}

static void time_drawing(const struct stage *stage)
{
    const fbk_cpu_level best = fbk_cpu();
    printf("%-24s", "Microseconds each");
    for (int level = (int)best; level >= 0; level--)
        if (fbk_cpu_use((fbk_cpu_level)level) == 0) printf("%10s", fbk_cpu_name((fbk_cpu_level)level));
    for (enum work work = 0; work < WORKS; work++) {
        printf("\n  %-22s", work_names[work]);
        for (int level = (int)best; level >= 0; level--)
            if (fbk_cpu_use((fbk_cpu_level)level) == 0) printf("%10.3f", time_work(stage, work));
    }
    printf("\n");
    fbk_cpu_use(best);
}

enum motion { EVERYTHING, SPRITES, NOTHING, MOTIONS };

struct showing {
    int64_t times[SHOWN_FRAMES];
    double flips_a_second;
};

static int compare_times(const void *a, const void *b)
{
    const int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* Slow stripes in dim colours, so that every pixel changes and yet nothing flashes. */
static void draw_motion(fbk_kit *kit, const struct stage *stage, enum motion motion, int frame)
{
    for (int y = 0; y < kit->screen->height; y++)
        fbk_fill_rect(kit->screen, 0, y, kit->screen->width, 1, 16 + (y + (motion == EVERYTHING ? frame : 0)) % 64);
    for (int i = 0; i < 20; i++)
        fbk_blit(kit->screen, stage->small, stage->places[i].x + (motion == NOTHING ? 0 : frame), stage->places[i].y);
}

static bool time_showing(fbk_kit *kit, const struct stage *stage, enum motion motion, struct showing *showing)
{
    const uint64_t flipped = fbk_display_query(kit->display).flipped;
    const int64_t start = fbk_now();
    for (int frame = 0; frame < SHOWN_FRAMES; frame++) {
        if (!fbk_frame(kit)) return false;
        draw_motion(kit, stage, motion, frame);
        const int64_t before = fbk_now();
        fbk_display_present(kit->display, kit->screen, kit->palette, NULL);
        showing->times[frame] = fbk_now() - before;
    }
    showing->flips_a_second =
        (double)(fbk_display_query(kit->display).flipped - flipped) * 1e9 / (double)(fbk_now() - start);
    qsort(showing->times, SHOWN_FRAMES, sizeof *showing->times, compare_times);
    return true;
}

static int time_display(const struct stage *stage, const fbk_config *config)
{
    static const char *const names[MOTIONS] = { "wholly changed", "20 moving sprites", "unchanged" };
    fbk_kit *kit = fbk_open(config);
    if (!kit) return fbk_perror("fbkit bench");
    fbk_palette_gradient(kit->palette, 16, 32, 0x102040, 0x305070);
    fbk_palette_gradient(kit->palette, 48, 32, 0x305070, 0x102040);
    struct showing showings[MOTIONS];
    enum motion done = 0;
    while (done < MOTIONS && time_showing(kit, stage, done, &showings[done])) done++;

    const fbk_display_info got = fbk_display_query(kit->display);
    printf("\n%dx%d on %s (%s): %dx%d, %d bits, %d page%s, %s vertical blank\n", got.width, got.height, got.device,
           got.driver, got.screen_width, got.screen_height, got.bits_per_pixel, got.pages, got.pages == 1 ? "" : "s",
           got.vblank ? "a real" : "no");
    printf("%-24s%10s%10s%10s\n", "Microseconds to present", "median", "worst", "flips/s");
    for (enum motion motion = 0; motion < done; motion++)
        printf("  %-22s%10.1f%10.1f%10.1f\n", names[motion], (double)showings[motion].times[MEDIAN] / 1e3,
               (double)showings[motion].times[SHOWN_FRAMES - 1] / 1e3, showings[motion].flips_a_second);
    if (done < MOTIONS) puts("It was ended before all was measured.");
    if (got.kind == FBK_DISPLAY_MEMORY)
        puts("The memory display is not paced, so its flips/s say nothing of a screen.");
    if (got.pages < 3)
        puts("With fewer than three pages, another thread does some or all of the painting, uncounted here.");
    return fbk_close(kit) < 0 ? fbk_perror("fbkit bench") : 0;
}

static fbk_sprite *disc_sprite(int size)
{
    fbk_surface *picture = fbk_surface_new(size, size);
    if (picture) fbk_fill_circle(picture, size / 2, size / 2, size / 2, FBK_ORANGE);
    fbk_sprite *sprite = picture ? fbk_sprite_new(picture) : NULL;
    fbk_surface_free(picture);
    return sprite;
}

static int measure(const fbk_config *config)
{
    fbk_random random = { 1 };
    fbk_palette *palette = fbk_palette_new();
    struct stage stage = {
        .screen = fbk_surface_new(320, 200),
        .small = disc_sprite(16),
        .large = disc_sprite(64),
        .glass = palette ? fbk_blend_new(palette, FBK_BLEND_MIX, 0.5F) : NULL,
        .mixer = fbk_mixer_new(48000, VOICES),
        .tone = fbk_sound_new_tone(NULL),
    };
    int status;
    if (stage.screen && stage.small && stage.large && stage.glass && stage.mixer && stage.tone) {
        for (int i = 0; i < BATCH; i++)
            stage.places[i] = (fbk_point){ fbk_random_int(&random, 0, 190), fbk_random_int(&random, 0, 130) };
        for (int i = 0; i < VOICES; i++)
            fbk_play(stage.mixer, stage.tone,
                     &(fbk_play_options){ .loop = true, .pitch = fbk_random_float(&random, 0.5F, 2) });
        time_drawing(&stage);
        status = time_display(&stage, config);
    } else {
        status = fbk_perror("fbkit bench");
    }
    fbk_mixer_free(stage.mixer);
    fbk_sound_free(stage.tone);
    fbk_blend_free(stage.glass);
    fbk_sprite_free(stage.large);
    fbk_sprite_free(stage.small);
    fbk_surface_free(stage.screen);
    fbk_palette_free(palette);
    return status;
}

static int run(int argc, char **argv)
{
    fbk_config config = { .audio = "none" };
    if (argc == 2) {
        char *end;
        const long width = strtol(argv[1], &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
        if (*end || width < 1 || height < 1 || width > FBK_MAX_SIZE || height > FBK_MAX_SIZE)
            return usage_error(&bench_command, "give the picture's size like 640x360");
        config.width = (int)width;
        config.height = (int)height;
    }
    return argc > 2 ? usage_error(&bench_command, NULL) : measure(&config);
}

const struct command bench_command = {
    .name = "bench",
    .summary = "Measure this machine and its display",
    .help = "Usage: fbkit bench [WxH]\n"
            "\n"
            "Times drawing and mixing at each CPU level, and then presenting a picture of 320x200, or of the size\n"
            "given, on the display that a game would use. A frame at 60 ticks a second has 16,667 microseconds.\n",
    .run = run,
};
