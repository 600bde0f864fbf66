/* Every CPU level against plain C, bit for bit. */
#include "audio/mixer/kernels.h"
#include "tests/unit/audio/listen.h"
#include "tests/unit/audio/meddle.h"

#include <sys/mman.h>
#include <unistd.h>

/* The samples end where a forbidden page starts, so that a window which overhangs them is a crash. */
static void runs_agree_at_every_length_and_step(void **state)
{
    (void)state;
    const size_t size = 65536, page = (size_t)sysconf(_SC_PAGESIZE);
    int16_t *memory = mmap(NULL, size + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(memory != MAP_FAILED && mprotect(memory + size / 2, page, PROT_NONE) == 0);
    fbk_random random = seeded_random();
    for (size_t i = 0; i < size / 2; i++) memory[i] = (int16_t)(i % 7 ? fbk_random_bits(&random) : 0x8000 - i % 2);

    for (int round = 0; round < 4000; round++) {
        struct fbk_run run = { .channels = 1 + round % 2, .frames = fbk_random_int(&random, 1, 100) };
        run.start = fbk_random_bits(&random) >> 12;
        run.step = round % 5 ? fbk_random_int(&random, 0, 5 << 20) >> round % 3 : fbk_random_int(&random, 0, 30) << 20;
        if (round % 13 < 2) run.start = 0, run.step = 1 << 20;
        run.readable = (int)((run.start + run.step * (run.frames - 1)) >> 20) + 2;
        if (round % 7 < 4) run.readable += fbk_random_int(&random, 0, 80);
        run.samples = memory + size / 2 - run.readable * run.channels;
        for (int side = 0; side < 2; side++) {
            run.gain[side] = fbk_random_float(&random, 0, 1e-4F);
            run.slope[side] = round % 11 < 6 ? 0 : fbk_random_float(&random, -1e-6F, 1e-6F);
        }
        float expected[2][128] = { { 1, 2, 3 }, { 4, 5, 6 } };
        for (int i = 0; i < 2 * run.frames; i++)
            expected[i % 2][round % 16 + i / 2] += fbk_run_level(&run, i % 2, i / 2);
        FOR_EACH_CPU_LEVEL (level) {
            float got[2][128] = { { 1, 2, 3 }, { 4, 5, 6 } };
            FBK_KERNELS(fbk_mix_kernels)->add(&run, got[0] + round % 16, got[1] + round % 16);
            assert_memory_equal(got, expected, sizeof got);
        }
    }
    munmap(memory, size + page);
}

enum { SOUNDS = 12, FRAMES = 60000 };

static void mix_at_random(fbk_sound *const *sounds, int16_t *samples)
{
    fbk_mixer *mixer = fbk_mixer_new(44100, 6);
    fbk_random random = seeded_random();
    fbk_voice last = 0;
    for (int done = 0, count; done < FRAMES; done += count) {
        for (int i = 0; i < 4; i++) meddle(mixer, sounds[fbk_random_int(&random, 0, SOUNDS - 1)], &last, &random);
        count = fbk_random_int(&random, 0, 300);
        fbk_mixer_render(mixer, samples + 2 * done, count);
    }
    fbk_mixer_free(mixer);
}

static void whole_mixes_agree(void **state)
{
    (void)state;
    static int16_t mixes[2][2 * (FRAMES + 300)], noise[4000];
    fbk_sound *sounds[SOUNDS];
    fbk_random random = seeded_random();
    for (int i = 0; i < 4000; i++) noise[i] = (int16_t)fbk_random_int(&random, -32767, 32767);
    for (int i = 0; i < SOUNDS; i++) {
        const int frames = i < 4 ? i : fbk_random_int(&random, 1, 2000), channels = 1 + i % 2;
        sounds[i] = fbk_sound_new(noise, frames * channels * 2, FBK_PCM_S16, channels, i ? 4000 * i * i : 1);
        require(sounds[i]);
    }
    fbk_cpu_use(FBK_CPU_C);
    mix_at_random(sounds, mixes[0]);
    FOR_EACH_CPU_LEVEL (level) {
        mix_at_random(sounds, mixes[1]);
        require(memcmp(mixes[0], mixes[1], sizeof mixes[0]) == 0);
    }
    require(rms_of(side_of(mixes[0], LEFT, 0, FRAMES)) > 1000 && peak_of(side_of(mixes[0], LEFT, 0, FRAMES)) <= 32767);
    for (int i = 0; i < SOUNDS; i++) fbk_sound_free(sounds[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_agree_at_every_length_and_step),
        cmocka_unit_test(whole_mixes_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
