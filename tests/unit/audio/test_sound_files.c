#include "audio/decode/decoder.h"
#include "core/files/file.h"
#include "tests/unit/audio/listen.h"

static void needs_sndfile(void)
{
    if (!CONFIG_SNDFILE) skip_because("built without CONFIG_SNDFILE");
}

static struct fbk_bytes read_file(const char *path)
{
    struct fbk_bytes bytes;
    require(fbk_file_read(path, 1 << 24, &bytes) == 0);
    return bytes;
}

struct figures {
    double rate, channels, frames, peak, rms, first[8];
    int first_count;
};

/* The decoder gives the figures as they are: every channel, unclipped. */
static void check_decoder(const char *path, const struct figures *expected)
{
    struct fbk_asset file;
    require(fbk_asset_open(path, &file) == 0);
    struct fbk_audio_decoder *decoder = fbk_audio_decoder_open(&file);
    require(decoder && decoder->rate == expected->rate && decoder->channels == expected->channels);
    float levels[FBK_DECODE_SAMPLES];
    double peak = 0, sum = 0;
    int total = 0;
    for (int count; (count = decoder->kind->read(decoder, levels, FBK_DECODE_SAMPLES / decoder->channels));) {
        for (int i = 0; i < count * decoder->channels; i++, total++) {
            if (total < expected->first_count) assert_near(levels[i], expected->first[total], 2e-6);
            if (fabsf(levels[i]) > peak) peak = fabsf(levels[i]);
            sum += (double)levels[i] * levels[i];
        }
    }
    assert_near(total, expected->frames * expected->channels, 0);
    assert_near(peak, expected->peak, 2e-6);
    assert_near(total ? sqrt(sum / total) : 0, expected->rms, 2e-6);
    fbk_audio_decoder_close(decoder);
    fbk_asset_close(&file);
}

/* A sound has them to 16 bits, turned down if they pass full scale. */
static void check_sound(const char *path, const struct figures *expected, const char *loops)
{
    fbk_sound *sound = fbk_sound_load(path);
    require(sound && fbk_sound_rate(sound) == expected->rate && fbk_sound_frames(sound) == expected->frames);
    assert_near(fbk_sound_channels(sound), fmin(expected->channels, 2), 0);
    if (expected->channels <= 2) {
        const struct signal all = { fbk_sound_samples(sound), 1, (int)(expected->frames * expected->channels) };
        const double scale = 32768 / fmax(expected->peak, 1);
        assert_near(peak_of(all), expected->peak * scale, 1.1);
        assert_near(rms_of(all), expected->rms * scale, 1);
        for (int i = 0; i < expected->first_count; i++) assert_near(all.samples[i], expected->first[i] * scale, 1.1);
    }
    char *dash;
    const long first = strtol(loops, &dash, 10), last = strtol(dash + (*dash == '-'), NULL, 10);
    require(sound->pcm.loop_start == first && sound->pcm.loop_end == (last > first ? last + 1 : 0));
    fbk_sound_free(sound);
}

static void check_row(const char *folder, char *row)
{
    char name[256], *loops = strrchr(row, '\t') + 1;
    snprintf(name, sizeof name, "%s/%s", folder, strsep(&row, "\t"));
    struct figures expected = { 0 };
    double *const columns[] = { &expected.rate, &expected.channels, &expected.frames, &expected.peak, &expected.rms };
    for (int i = 0; i < 5; i++) *columns[i] = strtod(strsep(&row, "\t"), NULL);
    for (char *first = strsep(&row, "\t"), *end; expected.first_count < 8; first = end, expected.first_count++) {
        expected.first[expected.first_count] = strtod(first, &end);
        if (end == first) break;
    }
    check_decoder(sample_path(name), &expected);
    check_sound(sample_path(name), &expected, row ? loops : "-");
}

static void samples_give_their_figures(void **state)
{
    (void)state;
    needs_sndfile();
    const char *const folders[] = { "wav", "ogg", "flac" };
    for (int i = 0; i < 3; i++) {
        char name[64], *rest;
        snprintf(name, sizeof name, "%s/expected.tsv", folders[i]);
        const struct fbk_bytes table = read_file(sample_path(name));
        strtok_r((char *)table.data, "\n", &rest);
        int rows = 0;
        for (char *row; (row = strtok_r(NULL, "\n", &rest)); rows++) check_row(folders[i], row);
        require(rows > 1);
        free(table.data);
    }
}

static void files_that_are_cut_short_are_refused(void **state)
{
    (void)state;
    needs_sndfile();
    const char *const names[] = { "wav/freedoom/dspistol.wav", "ogg/kenney/break.ogg",
                                  "flac/testbench/60-mono-audio.flac", "module/butano/mj_totsnuk01.xm" };
    for (int i = 0; i < 4; i++) {
        const struct fbk_bytes file = read_file(sample_path(names[i]));
        const size_t sizes[] = { 3, 30, 700, i < 3 ? file.size * 3 / 4 : 1000 };
        for (int s = 0; s < 4; s++) {
            require(!fbk_sound_load(scratch_file("short.snd", file.data, sizes[s])));
            assert_error_mentions("short.snd");
        }
        free(file.data);
    }
}

static void raw_encodings_give_the_same_levels(void **state)
{
    (void)state;
    const int16_t expected[] = { 0, 16384, -32768, -256 };
    const struct {
        fbk_encoding encoding;
        size_t size;
        const char *bytes;
    } cases[] = { { FBK_PCM_U8, 4, "\x80\xc0\x00\x7f" },
                  { FBK_PCM_S8, 4, "\x00\x40\x80\xff" },
                  { FBK_PCM_S16, 8, "\0\0\0\x40\0\x80\0\xff" },
                  { FBK_PCM_S16_BIG, 8, "\0\0\x40\0\x80\0\xff\0" },
                  { FBK_PCM_FLOAT, 16, "\0\0\xc0\x7f\0\0\0\x3f\0\0\x80\xbf\0\0\0\xbc" } };
    for (int i = 0; i < 5; i++) {
        const char *path = scratch_file("ZAP.SMP", cases[i].bytes, cases[i].size);
        fbk_sound *sound = fbk_sound_load_raw(path, cases[i].encoding, 2, 8000);
        require(sound && fbk_sound_frames(sound) == 2 && fbk_sound_rate(sound) == 8000);
        assert_memory_equal(fbk_sound_samples(sound), expected, sizeof expected);
        fbk_sound_free(sound);
    }
    require(!fbk_sound_new(expected, 7, FBK_PCM_S16, 1, 8000));
    assert_error_mentions("no whole number of 2-byte frames");
    require(!fbk_sound_new(expected, 8, FBK_PCM_S16, 1, 0));
    assert_error_mentions("rate of 0 Hz");
    require(!fbk_sound_load(scratch_file("ZAP.SMP", "\x80\0\x80\0", 4)));
    assert_error_mentions("ZAP.SMP is no WAV");
}

static void surround_is_mixed_down(void **state)
{
    (void)state;
    const int16_t frames[3][6] = { { 1000, 2000 }, { 0, 0, 1000 }, { 0, 0, 0, 0, 1000, 2000 } };
    const int16_t expected[] = { 1000, 2000, 707, 707, 707, 1414 };
    fbk_sound *sound = fbk_sound_new(frames, sizeof frames, FBK_PCM_S16, 6, RATE);
    require(sound && fbk_sound_channels(sound) == 2);
    assert_memory_equal(fbk_sound_samples(sound), expected, sizeof expected);
    fbk_sound_free(sound);
}

static void a_packed_sound_is_checked_and_saved_with_its_loop(void **state)
{
    (void)state;
    const int16_t samples[] = { 1, -2, 3, -4, 32767, -32768, 7, 8 };
    struct {
        struct fbk_packed_sound header;
        int16_t samples[8];
    } blob = { { 2, 11025, 1, 5 }, { 0 } };
    memcpy(blob.samples, samples, sizeof samples);
    struct fbk_asset packed = {
        .data = (uint8_t *)&blob, .size = sizeof blob, .path = (char[]){ "zap" }, .kind = FBK_BLOB_SOUND
    };
    require(!fbk_sound_decode(&packed));
    assert_error_mentions("zap is damaged");
    needs_sndfile();
    blob.header.loop_end = 3;
    fbk_sound *sound = fbk_sound_decode(&packed);
    require(sound && fbk_sound_save(sound, scratch_path("zap.wav")) == 0);
    fbk_sound *back = fbk_sound_load(scratch_path("zap.wav"));
    require(back && back->pcm.frames == 4 && back->pcm.rate == 11025);
    require(back->pcm.loop_start == 1 && back->pcm.loop_end == 3);
    assert_memory_equal(fbk_sound_samples(back), samples, sizeof samples);
    fbk_sound_free(sound);
    fbk_sound_free(back);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_give_their_figures),
        cmocka_unit_test(files_that_are_cut_short_are_refused),
        cmocka_unit_test(raw_encodings_give_the_same_levels),
        cmocka_unit_test(surround_is_mixed_down),
        cmocka_unit_test(a_packed_sound_is_checked_and_saved_with_its_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
