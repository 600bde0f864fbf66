#include "core/files/file.h"
#include "core/memory.h"
#include "core/recording/recording.h"
#include "tests/support/mutate.h"
#include "tests/unit/input/fake_ioctl.h"
#include "tests/unit/input/parsers.h"
#include "tests/unit/input/rig.h"

#include <unistd.h>

enum { TIMELESS = 99 }; /* a world in which the game does not ask for the date */

static uint64_t mix(uint64_t hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static uint64_t mix_input(uint64_t hash, const fbk_input *from)
{
    const fbk_pad *pad = fbk_pad_get(from, FBK_ANY_PLAYER);
    const fbk_event *event;
    for (int i = 0; (event = fbk_event_get(from, i)); i++) {
        hash = mix(hash, event, offsetof(fbk_event, dy) + sizeof event->dy);
        if (event->type == FBK_EVENT_ADDED) hash = mix(hash, fbk_device_get(from, event->device), sizeof(fbk_device));
    }
    hash = mix(mix(hash, pad->axis, FBK_PAD_AXES * sizeof *pad->axis), pad->held, FBK_PAD_BUTTONS);
    return mix(mix(hash, fbk_pointer_get(from), 6 * sizeof(int)), fbk_key_text(from), strlen(fbk_key_text(from)));
}

static void inject_something(fbk_input *into, fbk_random *script)
{
    const int a = fbk_random_int(script, 2, 12), b = fbk_random_int(script, -9, 70),
              down = fbk_random_int(script, 0, 1);
    switch (fbk_random_int(script, 0, 12)) {
    case 0: fbk_inject_key(into, a, down); break;
    case 1: fbk_inject_text(into, "é€"); break;
    case 2: fbk_inject_pointer(into, b, a); break;
    case 3: fbk_inject_touch(into, a % 3, b, a, down); break;
    case 4: fbk_inject_button(into, a % 2, a, down); break;
    case 5: fbk_inject_axis(into, 0, a % FBK_PAD_AXES, (float)b / 50); break;
    case 6: fbk_inject_wheel(into, a, b); break;
    default: break;
    }
}

/* A game whose every picture depends on all that it can read. `world` stands for what differs from run to run. */
static uint64_t play_game(const char *variable, const char *path, uint64_t world, int frames, int *closed)
{
    setenv(variable, path, 1);
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 64, .height = 48, .display = "memory:64x48", .seed = world });
    unsetenv(variable);
    require(kit);
    fbk_random script = { world };
    uint64_t hash = 0;
    uint8_t save[300];
    for (int frame = 0; fbk_frame(kit); frame++) {
        const fbk_date date = frame % 7 || world == TIMELESS ? (fbk_date){ 0 } : fbk_date_now();
        bool playing = (frame + (int)world) / 20 % 2;
        fbk_observe(FBK_OBSERVED_VOICE, &playing, sizeof playing);
        hash = mix(mix(mix_input(hash, kit->input), &date, sizeof date), kit->key, sizeof kit->key) + playing;
        fbk_fill_circle(kit->screen, fbk_pointer_get(kit->input)->x, fbk_random_int(kit->random, 0, 47), 9,
                        (int)(hash & 15));
        for (int y = 0; y < 48; y++) hash = mix(hash, kit->screen->pixels + y * kit->screen->pitch, 64);
        inject_something(kit->input, &script);
        if (frame == frames) fbk_inject_key(kit->input, KEY_ESC, true);
    }
    memset(save, (int)world, sizeof save);
    fbk_observe(FBK_OBSERVED_SAVE, save, sizeof save);
    *closed = fbk_close(kit);
    return mix(hash, save, sizeof save);
}

static void a_run_replays_at_every_cpu_level(void **state)
{
    (void)state;
    int closed;
    struct stat status;
    const char *path = scratch_file("run", "an old file that anyone could read", 34);
    chmod(path, 0666);
    const uint64_t recorded = play_game("FBKIT_RECORD", path, 5, 300, &closed);
    require(closed == 0 && stat(path, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    FOR_EACH_CPU_LEVEL (level) {
        assert_true(play_game("FBKIT_REPLAY", path, 6 + level, 9999, &closed) == recorded);
        assert_int_equal(closed, 0);
    }
    assert_true(play_game("FBKIT_RECORD", scratch_path("other"), 6, 300, &closed) != recorded);
}

/* Both figures are an x86-64 machine's, so that `make test-cross` compares ARM with it. */
static void every_machine_makes_the_same_frames_and_file(void **state)
{
    (void)state;
    int closed;
    struct fbk_bytes file;
    assert_int_equal(play_game("FBKIT_RECORD", scratch_path("timeless"), TIMELESS, 200, &closed),
                     UINT64_C(0x1c235646991bf3a6));
    require(fbk_file_read(scratch_path("timeless"), 1 << 20, &file) == 0);
    assert_int_equal(file.data[4], 2);
    file.data[4] = 1; /* but for its version, 0.1.0 wrote the same */
    assert_int_equal(mix(0, file.data, file.size), UINT64_C(0xc8688d9d517bc158));
    free(file.data);
}

static void the_sound_output_replays(void **state)
{
    (void)state;
    for (int replay = 0; replay < 2; replay++) {
        const char *variable = replay ? "FBKIT_REPLAY" : "FBKIT_RECORD";
        setenv(variable, scratch_path("heard"), 1);
        unsetenv("FBKIT_AUDIO");
        fbk_kit *kit =
            fbk_open(&(fbk_config){ .display = "memory:64x48", .audio = replay ? "none" : scratch_path("a.wav") });
        unsetenv(variable);
        require(kit);
        for (int frame = 0; frame < 3; frame++) {
            require(fbk_frame(kit));
            const fbk_audio_info info = fbk_audio_query(kit->audio);
            require(info.playing && strstr(info.device, "a.wav") && !*info.note);
        }
        assert_int_equal(fbk_close(kit), 0);
    }
}

static void devices_and_their_times_replay(void **state)
{
    const char *path = scratch_path("devices");
    rig_open(FBK_INPUT_GRABBING, false);
    start_recording("FBKIT_RECORD", path);
    input->setup.is_recorded = true;
    struct fake *pad = plug("A pad", MODEL_XBOX);
    uint64_t recorded = 0, replayed = 0;
    take_until((recorded = mix_input(recorded, input), count_devices()));
    play(pad, "BTN_A=1 ABS_X=-20000, ABS_HAT0X=1");
    recorded = mix_input(recorded, input);
    for (int i = 0; i < 3; i++) take_until((recorded = mix_input(recorded, input), true));

    /* Read before it is closed, as after a crash. */
    struct fbk_bytes bytes;
    require(fbk_file_read(path, 4096, &bytes) == 0 && fbk_recording_stop() == 0);
    rig_close(state);
    rig_open(FBK_INPUT_NONE, false);
    start_recording("FBKIT_REPLAY", scratch_file("cut-off", bytes.data, bytes.size));
    input->setup.is_recorded = true;
    while (fbk_input_collect(input), fbk_input_apply(input)) replayed = mix_input(replayed, input);
    assert_true(replayed == recorded && fbk_recording_stop() == 0);
    assert_string_equal(fbk_device_get(input, fbk_pad_get(input, 0)->device)->name, "A pad");
    free(bytes.data);
}

static fbk_kit *open_replay(const void *bytes, size_t size, int width)
{
    setenv("FBKIT_REPLAY", scratch_file("by-the-docs", bytes, size), 1);
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = width, .height = 48, .display = "memory:64x48" });
    unsetenv("FBKIT_REPLAY");
    return kit;
}

/* Version 1, spelt out from docs/input.md: seed 9; 3 frames; A goes down; 200 frames; it comes up. */
static const uint8_t version_1[] = {
    'F', 'B', 'K', 'R', 1, 9, 60, 64, 48, 0, 3, 1, 6, 2 * KEY_A, 2, 0, 0xc8, 1, 1, 4, 1
};

static void version_1_keeps_opening(void **state)
{
    (void)state;
    fbk_kit *kit = open_replay(version_1, sizeof version_1, 64);
    require(kit && kit->random->state == 9 && fbk_replaying());
    int frames = 0;
    for (; fbk_frame(kit); frames++) assert_int_equal(kit->key[KEY_A], frames >= 2 && frames < 202);
    assert_int_equal(frames, 203);
    assert_int_equal(fbk_close(kit), 0);
}

static void faults_are_named(void **state)
{
    (void)state;
    assert_null(open_replay("hello", 5, 64));
    assert_error_mentions("is not a recording");
    assert_null(open_replay("FBKR\3", 5, 64));
    assert_error_mentions("upgrade");
    assert_null(open_replay(version_1, sizeof version_1, 32));
    assert_error_mentions("recorded at 64x48");
    setenv("FBKIT_RECORD", scratch_path("by-the-docs"), 1);
    assert_null(open_replay(version_1, sizeof version_1, 64));
    assert_error_mentions("would overwrite");
    setenv("FBKIT_RECORD", scratch_path("no/folder"), 1);
    assert_null(open_replay(version_1, sizeof version_1, 64));
    assert_error_mentions("cannot write the recording");
    unsetenv("FBKIT_RECORD");
    for (int cut = 0; cut < 2; cut++) {
        fbk_kit *kit = open_replay(version_1, sizeof version_1 - (size_t)cut, 64);
        require(kit);
        while (fbk_frame(kit))
            if (!cut) fbk_date_now();
        assert_int_equal(fbk_close(kit), -EINVAL);
        assert_error_mentions(cut ? "cut short at frame 203" : "left its recording");
    }
}

static void survive(void (*parse)(const uint8_t *, size_t), const void *good, size_t size)
{
    fbk_random random = seeded_random();
    for (int i = 0; i < 150; i++) {
        size_t new_size;
        uint8_t *damaged = mutated_copy(&random, good, size, &new_size);
        parse(damaged, new_size);
        free(damaged);
    }
}

/* The parsers abort on a key left down; the sanitizers watch the rest. The scratch files seed the fuzz targets. */
static void damaged_input_does_no_harm(void **state)
{
    (void)state;
    static const char terminal[] =
        "\033[?27u\033[97;2:1;65u\033[<0;11;4M\033[1;5A\033_G\033\\é\033[M #$\033OP\033[57441u";
    static const char mapping[] =
        "030000005e0400008e02000014010000,Pad,a:b0,dpup:h0.1,+leftx:-a1~,righttrigger:a5,crc:0000,";
    static const char calibration[] = "version 1\n1 0.5 -3 1e2 1 0 screen\n";
    scratch_file("terminal", terminal, sizeof terminal - 1);
    scratch_file("mapping", mapping, sizeof mapping - 1);
    scratch_file("calibration", calibration, sizeof calibration - 1);
    survive(parse_terminal, terminal, sizeof terminal - 1);
    survive(parse_mappings, mapping, sizeof mapping - 1);
    survive(parse_calibrations, calibration, sizeof calibration - 1);

    struct fbk_bytes recording;
    int closed;
    play_game("FBKIT_RECORD", scratch_path("short"), 5, 40, &closed);
    require(fbk_file_read(scratch_path("short"), 1 << 20, &recording) == 0);
    survive(parse_recording, recording.data, recording.size);
    free(recording.data);

    fbk_random random = seeded_random();
    uint8_t noise[3000];
    for (size_t size = 2940; size < sizeof noise; size++) {
        for (size_t i = 0; i < size; i++) noise[i] = (uint8_t)fbk_random_bits(&random);
        parse_device_events(noise, size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_run_replays_at_every_cpu_level), RIG_TEST(every_machine_makes_the_same_frames_and_file),
        RIG_TEST(devices_and_their_times_replay),   RIG_TEST(the_sound_output_replays),
        RIG_TEST(version_1_keeps_opening),          RIG_TEST(faults_are_named),
        RIG_TEST(damaged_input_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
