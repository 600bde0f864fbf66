#include "tests/unit/audio/listen.h"

enum { HALF = 16384 };

/* Valid until the next call. */
static struct signal tone_part(fbk_tone tone, int first, int frames)
{
    static fbk_sound *sound;
    fbk_sound_free(sound);
    sound = fbk_sound_new_tone(&tone);
    return part_of(sound, first, frames);
}

static struct signal middle(fbk_tone tone)
{
    return tone_part(tone, 2400, 4800);
}

static void waves_have_their_fourier_series(void **state)
{
    (void)state;
    const double series[][3] = { [FBK_SQUARE] = { 4 / M_PI, 0, 4 / M_PI / 3 },
                                 [FBK_TRIANGLE] = { 8 / M_PI / M_PI, 0, 8 / M_PI / M_PI / 9 },
                                 [FBK_SAW] = { 2 / M_PI, 1 / M_PI, 2 / M_PI / 3 },
                                 [FBK_SINE] = { 1, 0, 0 } };
    for (fbk_wave wave = FBK_SQUARE; wave <= FBK_SINE; wave++) {
        const struct signal signal = middle((fbk_tone){ .wave = wave, .hz = 310 });
        assert_near(cents_off(signal, 310), 0, 0.2);
        for (int k = 0; k < 3; k++) assert_near(level_at(signal, 310 * (k + 1)), HALF * series[wave][k], 30);
    }
    require(decibels_above_noise(middle((fbk_tone){ .wave = FBK_SINE }), 440) > 85);
    const struct signal pulse = middle((fbk_tone){ .duty = 0.25F, .hz = 200 });
    require(level_at(pulse, 800) < 5 && level_at(pulse, 400) > 5000 && level_at(pulse, 0) < 5);
    /* A plain saw would fold its 15th harmonic down to 1,500 Hz, at 695. */
    require(level_at(middle((fbk_tone){ .wave = FBK_SAW, .hz = 3100 }), 1500) < 10);

    const struct signal noise = middle((fbk_tone){ .wave = FBK_NOISE });
    assert_near(rms_of(noise), HALF / sqrt(3), 400);
    require(level_at(noise, 440) < 1500);
    require(hz_of(middle((fbk_tone){ .wave = FBK_NOISE, .hz = 40 })) < 500);
}

static void the_envelope_has_its_four_parts(void **state)
{
    (void)state;
    const fbk_tone tone = { FBK_SINE, 4000, 0.4F, 1, .attack = 0.1F, .decay = 0.1F, .sustain = 0.5F, .release = 0.1F };
    const double levels[] = { 0, 0.5, 1, 0.625, 0.5, 0.5, 0.5, 0.5, 0.5, 0.125 };
    fbk_sound *sound = fbk_sound_new_tone(&tone);
    require(sound && fbk_sound_frames(sound) == 24000);
    for (int i = 0; i < 10; i++) assert_near(peak_of(part_of(sound, i * 2400, 12)), 32768 * levels[i], 150);
    assert_near(peak_of(part_of(sound, 23988, 12)), 0, 2);
    fbk_sound_free(sound);

    sound = fbk_sound_new_tone(&(fbk_tone){ .decay = 0.498F });
    require(sound && fbk_sound_frames(sound) == 24000);
    fbk_sound_free(sound);
}

static void pitch_slides_and_wavers(void **state)
{
    (void)state;
    const fbk_tone tone = { FBK_SINE, 1000, 1, .slide = -24, .slide_time = 0.8F };
    assert_near(cents_off(tone_part(tone, 19200 - 400, 800), 500), 0, 5);
    assert_near(cents_off(tone_part(tone, 40000, 4800), 250), 0, 0.2);
    const fbk_tone siren = { FBK_SINE, 2000, 1, .vibrato = 12, .vibrato_hz = 1 };
    assert_near(cents_off(tone_part(siren, 12000 - 100, 200), 4000), 0, 2);
    assert_near(cents_off(tone_part(siren, 36000 - 100, 200), 1000), 0, 2);
}

static void filters_and_modulation_follow_theory(void **state)
{
    (void)state;
    assert_near(level_at(middle((fbk_tone){ FBK_SINE, 500, .lowpass = 500 }), 500), HALF / sqrt(2), 30);
    assert_near(level_at(middle((fbk_tone){ FBK_SINE, 500, .lowpass = 250, .sweep = 12 }), 500), HALF / sqrt(2), 30);
    assert_near(level_at(middle((fbk_tone){ FBK_SINE, 100, .highpass = 400 }), 100), HALF / sqrt(257), 10);
    require(level_at(middle((fbk_tone){ FBK_SINE, 500, .volume = 0.1F, .lowpass = 500, .resonance = 1 }), 500) > HALF);
    const struct signal bell = middle((fbk_tone){ FBK_SINE, 1000, .fm = 2, .fm_ratio = 0.11F });
    assert_near(level_at(bell, 1000), HALF * j0(2), 30);
    assert_near(level_at(bell, 1110), HALF * j1(2), 30);
    const struct signal pair = middle((fbk_tone){ FBK_SINE, 1000, .detune = 24 });
    assert_near(level_at(pair, 500) + level_at(pair, 2000), HALF, 30);
}

static void wrong_numbers_are_named(void **state)
{
    (void)state;
    require(!fbk_sound_new_tone(&(fbk_tone){ .seconds = 1e9F }));
    assert_error_mentions("seconds must be 0 to 600");
    require(!fbk_sound_new_tone(&(fbk_tone){ .hz = NAN }));
    assert_error_mentions("hz");
    fbk_sound *usual = fbk_sound_new_tone(NULL);
    assert_near(cents_off(part_of(usual, 100, 9000), 440), 0, 0.2);
    fbk_sound_free(usual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_have_their_fourier_series), cmocka_unit_test(the_envelope_has_its_four_parts),
        cmocka_unit_test(pitch_slides_and_wavers),         cmocka_unit_test(filters_and_modulation_follow_theory),
        cmocka_unit_test(wrong_numbers_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
