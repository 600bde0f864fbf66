/* Sound effects with no files: the keys 1 to 8 each play one fbk_tone. */
#include <fbkit.h>

enum { COUNT = 8, BOX_WIDTH = 148, BOX_HEIGHT = 42 };

static const struct {
    const char *name;
    fbk_tone tone;
} effects[COUNT] = {
    { "laser", { FBK_SAW, 1400, .slide = -30, .decay = 0.22F } },
    { "jump", { FBK_SQUARE, 220, .seconds = 0.14F, .volume = 0.3F, .slide = 14, .duty = 0.25F } },
    { "coin", { FBK_SQUARE, 988, .volume = 0.3F, .decay = 0.35F, .slide = 5, .slide_time = 0.04F } },
    { "blast", { FBK_NOISE, 180, .volume = 0.8F, .decay = 1.1F, .slide = -24, .lowpass = 300, .sweep = 48 } },
    { "thud", { FBK_SINE, 160, .volume = 0.9F, .decay = 0.18F, .slide = -18, .noise = 0.08F } },
    { "gong", { FBK_SINE, 196, .volume = 0.7F, .decay = 3, .detune = 0.05F, .fm = 3, .fm_ratio = 1.41F } },
    { "siren", { FBK_TRIANGLE, 700, .seconds = 1, .attack = 0.2F, .release = 0.4F, .vibrato = 4, .vibrato_hz = 3 } },
    { "wind",
      { FBK_NOISE, .seconds = 0.7F, .attack = 0.7F, .release = 1, .lowpass = 250, .sweep = 24, .resonance = 0.8F } },
};

static void draw_wave(fbk_surface *screen, const fbk_sound *sound, int x, int middle, int color)
{
    const int16_t *samples = fbk_sound_samples(sound);
    const int frames = fbk_sound_frames(sound);
    for (int i = 0; i < frames; i += 7)
        fbk_put_pixel(screen, x + i * (BOX_WIDTH - 8) / frames, middle - samples[i] * 16 / 32768, color);
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("tones");
    fbk_sound *sounds[COUNT];
    fbk_voice voices[COUNT] = { 0 };
    for (int i = 0; i < COUNT; i++) {
        sounds[i] = fbk_sound_new_tone(&effects[i].tone);
        if (!sounds[i]) return fbk_perror("tones");
    }

    while (fbk_frame(kit)) {
        fbk_clear(kit->screen, FBK_BLACK);
        for (int i = 0; i < COUNT; i++) {
            /* Each has a channel, so pressing a key again cuts its last sound off. */
            if (kit->pressed[KEY_1 + i])
                voices[i] = fbk_play(kit->mixer, sounds[i], &(fbk_play_options){ .channel = i + 1 });
            const int x = 8 + i % 2 * (BOX_WIDTH + 8), y = 7 + i / 2 * (BOX_HEIGHT + 6);
            fbk_fill_rect(kit->screen, x, y, BOX_WIDTH, BOX_HEIGHT, FBK_NAVY);
            draw_wave(kit->screen, sounds[i], x + 4, y + 26,
                      fbk_voice_playing(kit->mixer, voices[i]) ? FBK_YELLOW : FBK_CYAN);
            fbk_text(kit->screen, x + 4, y + 2, FBK_WHITE, "%d %s", i + 1, effects[i].name);
        }
    }
    fbk_close(kit);
    for (int i = 0; i < COUNT; i++) fbk_sound_free(sounds[i]);
}
