/* Turning about a pivot. The arrows drive, A and D turn the barrel, and the engine is heard where the tank is. */
#include <fbkit.h>

static float within(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("tank");
    fbk_sheet *parts = fbk_sheet_load("tank.png", kit->palette, &(fbk_sheet_options){ .columns = 2 });
    fbk_sound *engine =
        fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_SAW, .hz = 45, .seconds = 1, .noise = 0.2F, .lowpass = 500 });
    if (!parts || !engine) return fbk_perror("tank");
    const fbk_voice voice = fbk_play(kit->mixer, engine, &(fbk_play_options){ .loop = true });
    const int sand = fbk_palette_claim(kit->palette, 0xc8a86a);

    float x = 160, y = 100, heading = -20, aim = -50;
    while (fbk_frame(kit)) {
        const float speed = (float)(kit->key[KEY_UP] - kit->key[KEY_DOWN]);
        heading += 2 * (float)(kit->key[KEY_RIGHT] - kit->key[KEY_LEFT]);
        aim += 3 * (float)(kit->key[KEY_D] - kit->key[KEY_A]);
        x = within(x + speed * fbk_cos(heading), 0, 320);
        y = within(y + speed * fbk_sin(heading), 0, 200);
        fbk_voice_set_pan(kit->mixer, voice, x / 160 - 1);
        fbk_voice_set_pitch(kit->mixer, voice, speed != 0 ? 1.5F : 1);

        fbk_clear(kit->screen, sand);
        fbk_blit_styled(kit->screen, parts->sprites[0], fbk_round(x), fbk_round(y),
                        &(fbk_style){ .anchor = FBK_MIDDLE, .scale = 2, .angle = heading });
        fbk_blit_styled(kit->screen, parts->sprites[1], fbk_round(x), fbk_round(y),
                        &(fbk_style){ .pivot = { 10, 14 }, .scale = 2, .angle = heading + aim });
        fbk_text(kit->screen, 4, 4, FBK_BLACK, "←↑→↓ drive   A D aim");
    }
    fbk_sound_free(engine);
    fbk_sheet_free(parts);
    fbk_close(kit);
}
