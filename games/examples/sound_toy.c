/* Changing a voice while it plays: the arrows move its pan and pitch, W and S its volume, and Space pauses it. */
#include <fbkit.h>

enum { LEFT = 20, TOP = 30, WIDTH = 280, HEIGHT = 130 };

static float nudge(float value, int direction, float low, float high)
{
    value += (float)direction * (high - low) / 120;
    return value < low ? low : value > high ? high : value;
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("sound_toy");
    fbk_sound *engine =
        fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_SAW, .hz = 110, .seconds = 1, .lowpass = 900, .resonance = 0.4F });
    if (!engine) return fbk_perror("sound_toy");

    /* The loop is 55 whole cycles from the middle, clear of the attack and the release. */
    const fbk_voice voice =
        fbk_play(kit->mixer, engine, &(fbk_play_options){ .loop = true, .loop_start = 12000, .loop_end = 36000 });
    float pan = 0, pitch = 1.5F, volume = 0.6F;
    bool paused = false;
    while (fbk_frame(kit)) {
        pan = nudge(pan, kit->key[KEY_RIGHT] - kit->key[KEY_LEFT], -1, 1);
        pitch = nudge(pitch, kit->key[KEY_UP] - kit->key[KEY_DOWN], 0.5F, 3);
        volume = nudge(volume, kit->key[KEY_W] - kit->key[KEY_S], 0, 1);
        paused ^= kit->pressed[KEY_SPACE];
        fbk_voice_set_pan(kit->mixer, voice, pan);
        fbk_voice_set_pitch(kit->mixer, voice, pitch);
        fbk_voice_set_volume(kit->mixer, voice, volume);
        fbk_voice_pause(kit->mixer, voice, paused);

        const int x = LEFT + fbk_round((pan + 1) / 2 * WIDTH), y = TOP + fbk_round((3 - pitch) / 2.5F * HEIGHT);
        fbk_clear(kit->screen, FBK_NAVY);
        fbk_draw_rect(kit->screen, LEFT, TOP, WIDTH + 1, HEIGHT + 1, FBK_BLUE);
        fbk_line(kit->screen, x, TOP, x, TOP + HEIGHT, FBK_BLUE);
        fbk_line(kit->screen, LEFT, y, LEFT + WIDTH, y, FBK_BLUE);
        fbk_fill_circle(kit->screen, x, y, 2 + fbk_round(volume * 16), paused ? FBK_GRAY : FBK_YELLOW);
        fbk_text(kit->screen, LEFT, 12, FBK_WHITE, "←→ pan %+.2f   ↑↓ pitch %.2f   W/S volume %.2f", pan, pitch,
                 volume);
        const fbk_audio_info audio = fbk_audio_query(kit->audio);
        if (audio.playing)
            fbk_text(kit->screen, LEFT, 168, FBK_LIGHT_GRAY, "%s: %d Hz, %.1f ms, %d underruns", audio.device,
                     audio.rate, audio.latency_ms, (int)audio.underruns);
        else
            fbk_text_with(kit->screen, LEFT, 168, &(fbk_text_options){ .color = FBK_ORANGE, .wrap = WIDTH }, "%s",
                          audio.note);
    }
    fbk_close(kit);
    fbk_sound_free(engine);
}
