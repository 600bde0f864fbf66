#include "art.h"

struct sounds sounds;

void sounds_load(void)
{
    sounds = (struct sounds){
        .swish = arcade_tone((fbk_tone){ FBK_NOISE, 900, .attack = 0.03F, .decay = 0.16F, .lowpass = 900, .sweep = 28,
                                         .resonance = 0.5F, .volume = 0.35F }),
        .charged =
            arcade_tone((fbk_tone){ FBK_SINE, 1175, .slide = 7, .slide_time = 0.06F, .decay = 0.3F, .volume = 0.2F }),
        .hit = arcade_tone((fbk_tone){ .hz = 330, .slide = -22, .noise = 0.5F, .decay = 0.14F, .volume = 0.35F }),
        .clang = arcade_tone((fbk_tone){ FBK_SINE, 740, .fm = 3, .fm_ratio = 2.76F, .decay = 0.45F, .volume = 0.3F }),
        .hurt = arcade_tone(
            (fbk_tone){ FBK_SAW, 480, .slide = -17, .vibrato = 2, .vibrato_hz = 20, .decay = 0.4F, .volume = 0.35F }),
        .beaten =
            arcade_tone((fbk_tone){ FBK_NOISE, 260, .slide = -20, .lowpass = 2400, .decay = 0.35F, .volume = 0.4F }),
        .rustle =
            arcade_tone((fbk_tone){ FBK_NOISE, 1400, .slide = -9, .highpass = 900, .decay = 0.18F, .volume = 0.3F }),
        .coin = arcade_tone(
            (fbk_tone){ .hz = 1175, .slide = 5, .slide_time = 0.04F, .duty = 0.25F, .decay = 0.22F, .volume = 0.16F }),
        .heart = arcade_tone((fbk_tone){ FBK_TRIANGLE, 587, .slide = 12, .slide_time = 0.12F, .decay = 0.4F }),
        .voice = arcade_tone((fbk_tone){ FBK_TRIANGLE, 440, .decay = 0.05F, .volume = 0.2F }),
        .fire = arcade_tone(
            (fbk_tone){ FBK_NOISE, 200, .attack = 0.08F, .decay = 0.8F, .lowpass = 300, .sweep = 40, .volume = 0.5F }),
        .rumble = arcade_tone((fbk_tone){ FBK_NOISE, 60, .slide = -10, .lowpass = 600, .decay = 0.9F, .volume = 0.7F }),
        .howl = arcade_tone((fbk_tone){ FBK_SINE, 349, .slide = 7, .slide_time = 0.35F, .attack = 0.3F, .decay = 1.5F,
                                        .vibrato = 0.3F, .vibrato_hz = 5, .volume = 0.2F }),
        .snort = arcade_tone((fbk_tone){ FBK_SAW, 82, .slide = -4, .noise = 0.4F, .attack = 0.06F, .decay = 0.6F,
                                         .lowpass = 700, .volume = 0.5F }),
        .treasure = arcade_sound("treasure.tune"),
        .day = arcade_music("island.tune"),
        .night = arcade_music("night.tune"),
        .temple = arcade_music("temple.tune"),
        .bull = arcade_music("bull.tune"),
    };
}
