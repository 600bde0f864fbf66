#include "audio/decode/decoder.h"
#include "core/files/checksum.h"
#include "tests/unit/audio/listen.h"

/* A step is 0.1 s, and `s` is a plain sine on the left. */
#define HEAD "tempo 150\ninstrument s sine pan=-1 release=0.005\n"
enum { STEP = 4800, LEVEL = 8192 };

static const char song[] = "# A bit of everything\ntempo 480\nsteps 4\nswing 0.2\nvolume 0.9\necho 1 0.1\n"
                           "instrument Tune lead duty=0.25 pan=-0.5 glide=0.02 gate=0.7\n"
                           "pattern beat\n kick x..o\n hat X.\n"
                           "pattern verse # with the beat\n with beat\n Tune c5 ~e! g?:2 | bb4 - . f# |\n"
                           " organ:4 c3+e+g -\n"
                           "play beat\nloop verse+2*2 verse-1\n";

static fbk_sound *render(const char *text)
{
    return fbk_sound_decode(
        &(struct fbk_asset){ .data = (const uint8_t *)text, .size = strlen(text), .path = (char[]){ "test.tune" } });
}

static double note_hz(int midi)
{
    return 440 * pow(2, (midi - 69) / 12.0);
}

/* MIDI numbers, one to a step; 0 is silence. */
static void check_notes(const int16_t *samples, const int *notes, int count)
{
    for (int i = 0; i < count; i++) {
        const struct signal step = side_of(samples, LEFT, i * STEP + 500, 2400);
        assert_near(peak_of(step), notes[i] ? LEVEL : 0, 30);
        if (notes[i]) assert_near(cents_off(step, note_hz(notes[i])), 0, 0.2);
    }
}

static void check_tune(const char *text, const int *notes, int count)
{
    fbk_sound *sound = render(text);
    require(sound);
    assert_int_equal(fbk_sound_frames(sound), count * STEP);
    check_notes(fbk_sound_samples(sound), notes, count);
    fbk_sound_free(sound);
}

static void notes_have_their_pitch_and_time(void **state)
{
    (void)state;
    check_tune(HEAD "pattern p\ns a c#5 . bb | b2:2 c -\ns:2 Eb6 .",
               (const int[]){ 69, 73, 0, 82, 47, 47, 36, 36, 87, 87, 0, 0 }, 12);
    check_tune(HEAD "pattern p\ns c d\npattern q\ns e\nplay q*2 p+12 p-1", (const int[]){ 64, 64, 72, 74, 59, 61 }, 6);
    check_tune(HEAD "pattern p\ns c .\npattern q\nwith p+2\ns . . . g\npattern r\ns x..\nplay q+1 r+5",
               (const int[]){ 63, 0, 63, 68, 69, 69, 0 }, 7);
}

static void the_loop_leaves_out_what_plays_first(void **state)
{
    (void)state;
    fbk_mixer *mixer = fbk_mixer_new(0, 0);
    fbk_music *music = fbk_music_new(HEAD "pattern in\ns c\npattern a\ns e g\nplay in\nloop a\nloop a+12");
    fbk_music_play(mixer, music, NULL);
    check_notes(hear(mixer, 10 * STEP), (const int[]){ 60, 64, 67, 76, 79, 64, 67, 76, 79, 64 }, 10);
    fbk_music_free(music);
    fbk_mixer_free(mixer);
}

static void chords_accents_glides_swing_and_echo(void **state)
{
    (void)state;
    fbk_sound *sound = render(HEAD "pattern p\ns:2 a3+a4 a! a? ~a5");
    assert_near(level_at(part_of(sound, 480, STEP), 220), LEVEL, 30);
    assert_near(level_at(part_of(sound, 480, STEP), 440), LEVEL, 30);
    assert_near(peak_of(part_of(sound, 2 * STEP, STEP)), LEVEL * 1.4, 30);
    assert_near(peak_of(part_of(sound, 4 * STEP, STEP)), LEVEL * 0.5, 30);
    assert_near(hz_of(part_of(sound, 6 * STEP + 1920 - 200, 400)), 440 * sqrt(2), 10);
    assert_near(hz_of(part_of(sound, 7 * STEP, 2400)), 880, 0.2);
    fbk_sound_free(sound);

    sound = render("swing 0.5\necho 4 0\n" HEAD "instrument tick s decay=0.02 echo=1\npattern p\ntick .x");
    require(peak_of(part_of(sound, 0, STEP * 3 / 2)) == 0 && peak_of(part_of(sound, STEP * 3 / 2, 200)) > 6000);
    require(peak_of(part_of(sound, 2 * STEP, STEP * 7 / 2)) == 0 && peak_of(part_of(sound, STEP * 11 / 2, 200)) > 3000);
    fbk_sound_free(sound);
}

static void the_way_it_was_saved_makes_no_difference(void **state)
{
    (void)state;
    fbk_sound *clean = fbk_sound_load(scratch_file("song.tune", song, strlen(song)));
    require(clean && rms_of(part_of(clean, 0, 24000)) > 1000);
    const char *const line_ends[] = { "\r\n", "\r", " \n\n" };
    for (int i = 0; i < 3; i++) {
        char text[2000] = "\xef\xbb\xbf", *at = text + 3;
        for (const char *c = song; *c; c++)
            if (*c == '\n')
                at = stpcpy(at, line_ends[i]);
            else
                *at++ = (char)(*c == ' ' ? '\t' : *c >= 'a' && *c < 'x' ? *c - 32 : *c);
        fbk_sound *sound = render(text);
        require(sound && fbk_sound_frames(sound) == fbk_sound_frames(clean));
        require(memcmp(fbk_sound_samples(sound), fbk_sound_samples(clean), fbk_sound_frames(clean) * 4) == 0);
        fbk_sound_free(sound);
    }
    fbk_sound_free(clean);
}

/* The sum was taken on x86-64. ARM must agree, and so must later releases, as tunes depend on these sounds. */
static void built_in_instruments_are_the_same_everywhere(void **state)
{
    (void)state;
    fbk_sound *sound =
        render("volume 0.5\necho 1 0.1\npattern all\nkick x\nsnare x\nclap x\nhat x\nopenhat x\ncrash x\n"
               "tom x\nbass c2\nsub g2\nlead e5\nchip c5\npluck g\npad c\nbrass e\nflute c6\n"
               "organ e3\npiano g3\nbell g5");
    require(sound && rms_of(part_of(sound, 0, STEP)) > 1000);
    assert_int_equal(fbk_crc32(0, fbk_sound_samples(sound), fbk_sound_frames(sound) * 4), 0x7d1429e7);
    fbk_sound_free(sound);
}

static void mistakes_are_named_with_their_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        { "pattern a\r\n\r\nlead c h", "line 3: 'h' is no note" },
        { "pattern a\nlead c d | e f g |", "line 2: a bar of lead has 3 steps, but its first has 2" },
        { "pattern a\nlead c d | e f\nlead g", "line 3: a bar of lead has 1 steps" },
        { "pattern a\nlead c d e\nkick x...", "line 2: lead has 3 steps, which do not repeat evenly in the 4 of kick" },
        { "pattern a\nviolin c", "line 2: 'violin' is no instrument" },
        { "lead c", "line 1: notes belong under" },
        { "pattern a\npattern b", "line 1: this pattern has no steps" },
        { "pattern a\nwith a", "line 2: there is no pattern 'a'" },
        { "pattern a\nlead c\npattern A", "line 3: the name 'A' is taken" },
        { "tempo 120,5", "decimals follow a point" },
        { "tempo 120 bpm", "'bpm' is one word too many" },
        { "pattern a\nlead c\ntempo 90", "before the first pattern" },
        { "instrument a saw colour=1", "has no 'colour'" },
        { "instrument a saw duty=nan", "duty must be a number from 0 to 1" },
        { "pattern a\nlead c:0", "a length must be" },
        { "pattern a\nlead c\nloop a\nplay a", "line 4: 'play' must come before" },
        { "pattern a\nlead c:1024\nplay a*100", "limit of 30 minutes" },
        { "pattern a\nhat x\nkick:1024 x...............................\npattern b\nwith a a a a a a a a", "limit of" },
        { "# nothing", "is no tune" },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        require(!render(cases[i][0]));
        if (!strstr(fbk_error(), cases[i][1]) || !strstr(fbk_error(), "test.tune")) fail_msg("%s", fbk_error());
    }
}

static void mutants_play_or_are_refused(void **state)
{
    (void)state;
    static const char signs[] = "|:+-*~!?#=.xXb019e \n\xff";
    fbk_random random = seeded_random();
    int played = 0;
    for (int round = 0; round < 600; round++) {
        char text[sizeof song];
        memcpy(text, song, sizeof song);
        for (int i = 0; i <= round % 3; i++)
            text[fbk_random_int(&random, 0, sizeof song - 2)] = signs[fbk_random_int(&random, 0, sizeof signs - 2)];
        struct fbk_audio_decoder *decoder =
            fbk_tune_open("mutant", text, sizeof song - 1 - (round % 5 ? 0 : round / 5));
        int16_t samples[2 * 2000];
        if (decoder) fbk_audio_decoder_set_loop(decoder, &(struct fbk_loop){ 0 });
        if (decoder)
            played += fbk_audio_decoder_read(decoder, samples, 2, 2000, NULL) == 2000;
        else
            assert_error_mentions("mutant");
        fbk_audio_decoder_close(decoder);
    }
    require(played > 30 && played < 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_have_their_pitch_and_time),
        cmocka_unit_test(the_loop_leaves_out_what_plays_first),
        cmocka_unit_test(chords_accents_glides_swing_and_echo),
        cmocka_unit_test(the_way_it_was_saved_makes_no_difference),
        cmocka_unit_test(built_in_instruments_are_the_same_everywhere),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(mutants_play_or_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
