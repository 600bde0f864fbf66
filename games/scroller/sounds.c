#include "scroller.h"

struct sounds sounds;

void sounds_load(void)
{
    sounds = (struct sounds){
        .jump = arcade_tone((fbk_tone){ .hz = 300, .slide = 14, .duty = 0.3F, .decay = 0.2F, .volume = 0.2F }),
        .land =
            arcade_tone((fbk_tone){ FBK_TRIANGLE, 130, .slide = -12, .noise = 0.25F, .lowpass = 900, .decay = 0.08F }),
        .spin = arcade_tone((fbk_tone){ FBK_NOISE, 700, .attack = 0.06F, .decay = 0.26F, .lowpass = 500, .sweep = 34,
                                        .resonance = 0.6F, .volume = 0.4F }),
        .stomp = arcade_tone((fbk_tone){ .hz = 620, .slide = -26, .noise = 0.2F, .decay = 0.18F, .volume = 0.35F }),
        .hurt = arcade_tone(
            (fbk_tone){ FBK_SAW, 560, .slide = -20, .vibrato = 2, .vibrato_hz = 24, .decay = 0.5F, .volume = 0.35F }),
        .gem = arcade_tone((fbk_tone){ FBK_SINE, 1046.5F, .fm = 1.2F, .fm_ratio = 3, .decay = 0.3F, .volume = 0.25F }),
        .spring =
            arcade_tone((fbk_tone){ FBK_TRIANGLE, 170, .slide = 22, .vibrato = 2.5F, .vibrato_hz = 22, .decay = 0.5F }),
        .crumble = arcade_tone((fbk_tone){ FBK_NOISE, 150, .slide = -18, .lowpass = 2600, .decay = 0.3F }),
        .scrape = arcade_tone((fbk_tone){ FBK_NOISE, 45, 0.16F, 0.3F, .attack = 0.03F, .lowpass = 700 }),
        .splash =
            arcade_tone((fbk_tone){ FBK_NOISE, 900, .attack = 0.02F, .decay = 0.8F, .lowpass = 400, .sweep = 44 }),
        .flame = arcade_tone((fbk_tone){ FBK_SAW, 196, .slide = 12, .slide_time = 0.15F, .noise = 0.5F, .attack = 0.08F,
                                         .decay = 0.9F, .lowpass = 400, .sweep = 36, .volume = 0.4F }),
        .bonus = arcade_sound("bonus.tune"),
        .levels = { arcade_music("hills.tune"), arcade_music("caves.tune"), arcade_music("keep.tune") },
        .fanfare = arcade_music("fanfare.tune"),
    };
}
